package io.colonnade.mapper.internal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.TypeToken;
import io.colonnade.mapper.MappingException;
import io.colonnade.mapper.Transient;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out the {@link Shape} of a record, a bean or an immutable class. */
final class ShapeFinder {
  private final TypeToken<?> type;
  private final Class<?> raw;
  private final Map<Member, Field> fields = new LinkedHashMap<>();

  private ShapeFinder(TypeToken<?> type) {
    this.type = type;
    this.raw = type.getRawType();
  }

  /** The class's shape. Throws {@link MappingException} if its objects cannot be built or read. */
  static Shape find(TypeToken<?> type) {
    return new ShapeFinder(type).shape();
  }

  private Shape shape() {
    if (Modifier.isAbstract(raw.getModifiers()) || raw.isEnum()) {
      throw refuse(
          "it cannot be instantiated. Use a record or a concrete class, or store it with @Json or @Convert.");
    }
    if (raw.isMemberClass() && !Modifier.isStatic(raw.getModifiers())) {
      throw refuse("it is an inner class, which needs an outer object. Make it static.");
    }
    addFields(raw);
    Candidate best =
        Arrays.stream(raw.getDeclaredConstructors())
            .filter(constructor -> !constructor.isSynthetic())
            .flatMap(constructor -> match(constructor).stream())
            .max(Comparator.comparingInt(this::preference))
            .orElseThrow(
                () ->
                    refuse(
                        "no constructor takes only its properties. Add one that does, or one without parameters."));
    MethodHandle constructor = Handles.constructor(best.constructor());
    if (constructor == null) {
      throw refuse(Handles.hiddenBy(raw));
    }
    return new Shape(List.copyOf(fields.keySet()), constructor, best.parameters(), setters(best));
  }

  /** Adds fields in their declared order, the inherited ones first. */
  private void addFields(Class<?> owner) {
    if (owner.getSuperclass() != null) {
      addFields(owner.getSuperclass());
    }
    for (Field field : owner.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) {
        continue;
      }
      Method accessor = Handles.accessor(field);
      MethodHandle getter = Handles.getter(field, accessor);
      if (getter != null) {
        String label = raw.getSimpleName() + "." + field.getName();
        List<AnnotatedElement> declarations =
            accessor == null ? List.of(field) : List.of(field, accessor);
        TypeToken<?> fieldType = type.resolveType(field.getGenericType());
        fields.put(new Member(label, field.getName(), fieldType, getter, declarations), field);
      } else if (!Modifier.isTransient(field.getModifiers())
          && !field.isAnnotationPresent(Transient.class)) {
        throw refuse(Handles.hiddenBy(owner));
      }
    }
  }

  /**
   * A constructor, and the member for each parameter.
   *
   * @param guessed the members whose parameter was matched by type alone, and so may mean something
   *     else
   */
  private record Candidate(
      Constructor<?> constructor, List<Member> parameters, Set<Member> guessed) {}

  /** Matches parameters by name where the compiler kept the names, and otherwise by type. */
  private Optional<Candidate> match(Constructor<?> constructor) {
    List<Member> members = List.copyOf(fields.keySet());
    if (raw.isRecord()) {
      Object[] canonical = fields.values().stream().map(Field::getType).toArray();
      return Arrays.equals(canonical, constructor.getParameterTypes())
          ? Optional.of(new Candidate(constructor, members, Set.of()))
          : Optional.empty();
    }
    List<Member> matched = new ArrayList<>();
    Set<Member> guessed = new HashSet<>();
    for (Parameter parameter : constructor.getParameters()) {
      TypeToken<?> wanted = type.resolveType(parameter.getParameterizedType());
      List<Member> fitting = members.stream().filter(m -> m.type().isSubtypeOf(wanted)).toList();
      List<Member> free = fitting.stream().filter(m -> !matched.contains(m)).toList();
      if (free.isEmpty()) {
        return Optional.empty();
      }
      Optional<Member> named =
          free.stream()
              .filter(m -> parameter.isNamePresent() && m.name().equals(parameter.getName()))
              .findFirst();
      matched.add(named.orElse(free.get(0)));
      if (named.isEmpty() && (fitting.size() > 1 || mayBeDerived(fitting.get(0)))) {
        guessed.addAll(fitting);
      }
    }
    return Optional.of(new Candidate(constructor, matched, guessed));
  }

  /**
   * Whether the constructor could compute the member from its only parameter of that type, as cents
   * from dollars. A collection keeps the constructor's copy, and a hidden field has no other way
   * in.
   */
  private boolean mayBeDerived(Member member) {
    return Absence.emptyCollection(member.type().getRawType()) == null
        && Handles.setter(requireNonNull(fields.get(member))) != null;
  }

  /**
   * A bean is built empty and then filled. An immutable class gets all it can from its constructor.
   */
  private int preference(Candidate candidate) {
    int arity = candidate.parameters().size();
    boolean bean =
        fields.entrySet().stream()
            .noneMatch(
                f -> !f.getKey().isTransient() && Modifier.isFinal(f.getValue().getModifiers()));
    return bean && arity == 0 ? Integer.MAX_VALUE : arity;
  }

  /**
   * Guessed members are set again after construction, so that a wrong guess cannot swap or alter
   * values.
   */
  private Map<Member, MethodHandle> setters(Candidate candidate) {
    Map<Member, MethodHandle> setters = new LinkedHashMap<>();
    fields.forEach(
        (member, field) -> {
          if (!candidate.parameters().contains(member) || candidate.guessed().contains(member)) {
            MethodHandle setter = Handles.setter(field);
            if (setter != null) {
              setters.put(member, setter);
            } else if (!member.isTransient()) {
              throw refuse(Handles.hiddenBy(field.getDeclaringClass()));
            }
          }
        });
    return setters;
  }

  private MappingException refuse(String problem) {
    return new MappingException("Cannot map " + raw.getSimpleName() + ": " + problem);
  }
}
