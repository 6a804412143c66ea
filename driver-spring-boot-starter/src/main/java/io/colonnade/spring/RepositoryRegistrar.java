package io.colonnade.spring;

import static java.util.Objects.requireNonNull;

import io.colonnade.mapper.ColumnFamily;
import io.colonnade.mapper.Mapper;
import io.colonnade.mapper.Repository;
import io.colonnade.mapper.SuperColumnFamily;
import io.colonnade.mapper.internal.dao.Dao;
import io.colonnade.mapper.internal.model.EntityParser;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.RuntimeBeanReference;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/**
 * Registers a {@code Repository<T>} for each entity in the application's packages, and a bean for
 * each DAO.
 */
final class RepositoryRegistrar implements ImportBeanDefinitionRegistrar {
  private final Environment environment;
  private final BeanFactory beans;
  private final ResourceLoader resources;

  RepositoryRegistrar(Environment environment, BeanFactory beans, ResourceLoader resources) {
    this.environment = environment;
    this.beans = beans;
    this.resources = resources;
  }

  @Override
  public void registerBeanDefinitions(
      AnnotationMetadata importer, BeanDefinitionRegistry registry) {
    List<Class<?>> candidates = scan();
    List<String> repositories = new ArrayList<>();
    for (Class<?> type : candidates) {
      if (EntityParser.isEntity(type)) {
        String name = "colonnadeRepository:" + type.getName();
        registry.registerBeanDefinition(
            name,
            definition(
                "repository", type, ResolvableType.forClassWithGenerics(Repository.class, type)));
        repositories.add(name);
      }
    }
    for (Class<?> type : candidates) {
      // A generic interface is only a base for others.
      if (Dao.isDao(type) && type.getTypeParameters().length == 0) {
        RootBeanDefinition dao = definition("dao", type, ResolvableType.forClass(type));
        // Its queries may name any table, and the repositories are what creates them.
        dao.setDependsOn(repositories.toArray(String[]::new));
        registry.registerBeanDefinition("colonnadeDao:" + type.getName(), dao);
      }
    }
  }

  private static RootBeanDefinition definition(
      String factoryMethod, Class<?> type, ResolvableType beanType) {
    RootBeanDefinition definition = new RootBeanDefinition(RepositoryRegistrar.class);
    definition.setFactoryMethodName(factoryMethod);
    definition
        .getConstructorArgumentValues()
        .addIndexedArgumentValue(0, new RuntimeBeanReference(Mapper.class));
    definition.getConstructorArgumentValues().addIndexedArgumentValue(1, type);
    definition.setTargetType(beanType);
    // A DAO's own method named close is no reason to call it at shutdown.
    definition.setDestroyMethodName("");
    definition.setFallback(true);
    return definition;
  }

  /** Spring calls this by name. */
  static <T> Repository<T> repository(Mapper mapper, Class<T> type) {
    return mapper.repository(type);
  }

  /** Spring calls this by name. */
  static <D> D dao(Mapper mapper, Class<D> type) {
    return mapper.dao(type);
  }

  /** The entities and the interfaces in the application's packages. */
  private List<Class<?>> scan() {
    ClassPathScanningCandidateComponentProvider scanner =
        new ClassPathScanningCandidateComponentProvider(false, environment) {
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
            return definition.getMetadata().isIndependent();
          }
        };
    scanner.setResourceLoader(resources);
    scanner.addIncludeFilter(new AnnotationTypeFilter(ColumnFamily.class));
    scanner.addIncludeFilter(new AnnotationTypeFilter(SuperColumnFamily.class));
    scanner.addIncludeFilter((reader, readers) -> reader.getClassMetadata().isInterface());
    return packages().stream()
        .flatMap(name -> scanner.findCandidateComponents(name).stream())
        .map(definition -> requireNonNull(definition.getBeanClassName()))
        .distinct()
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, resources.getClassLoader()))
        .toList();
  }

  private List<String> packages() {
    return Binder.get(environment)
        .bind("colonnade.packages", Bindable.listOf(String.class))
        .orElseGet(
            () ->
                AutoConfigurationPackages.has(beans)
                    ? AutoConfigurationPackages.get(beans)
                    : List.of());
  }
}
