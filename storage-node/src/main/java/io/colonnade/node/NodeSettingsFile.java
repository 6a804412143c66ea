package io.colonnade.node;

import static java.util.Objects.requireNonNull;

import io.colonnade.node.internal.settings.Setting;
import io.colonnade.node.internal.settings.SettingNames;
import io.colonnade.node.internal.settings.YamlSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * A node's settings as text: from a YAML file, then the environment, then single overrides, where
 * the later wins. Immutable.
 *
 * <p>A mistake throws {@link IllegalArgumentException}, with a message that says where it was made.
 * An unknown name is a mistake.
 */
public final class NodeSettingsFile {
  private static final Map<String, BiConsumer<NodeSettings.Builder, Setting>> PLAIN =
      plainSettings();
  private static final SettingNames NAMES = new SettingNames(allNames());

  private final Map<String, Setting> settings;

  private NodeSettingsFile(Map<String, Setting> settings) {
    this.settings = settings;
  }

  public static NodeSettingsFile empty() {
    return new NodeSettingsFile(Map.of());
  }

  /** Reads a YAML file. Relative paths in it start from its folder. */
  public static NodeSettingsFile read(Path file) {
    return empty().plus(YamlSettings.read(file, NAMES));
  }

  /**
   * Applies the variables that begin with {@code COLONNADE_NODE_}. The one for {@code peer-tls.key}
   * is {@code COLONNADE_NODE_PEER_TLS_KEY}.
   */
  public NodeSettingsFile overriddenBy(Map<String, String> environment) {
    List<Setting> found = new ArrayList<>();
    new TreeMap<>(environment)
        .forEach(
            (variable, value) -> {
              if (variable.startsWith(SettingNames.VARIABLE_PREFIX)) {
                found.add(Setting.of(NAMES.ofVariable(variable), value, variable));
              }
            });
    return plus(found);
  }

  /** Overrides one setting, by its name in the file. */
  public NodeSettingsFile with(String name, String value) {
    String origin = "The option " + name;
    return plus(List.of(Setting.of(NAMES.require(name, origin), value, origin)));
  }

  /** Returns a builder with these settings, and the defaults for all others. */
  public NodeSettings.Builder toBuilder() {
    NodeSettings.Builder builder = NodeSettings.builder();
    PLAIN.forEach(
        (name, apply) -> {
          Setting setting = settings.get(name);
          if (setting != null) {
            setting.applyOrExplain(() -> apply.accept(builder, setting));
          }
        });
    return builder.security(security());
  }

  private Security security() {
    Security security = passwords();
    if (has("client-tls.certificate", "client-tls.key")) {
      security = security.withClientTls(path("client-tls.certificate"), path("client-tls.key"));
    }
    if (has("client-tls.trusted")) {
      security = security.withClientCertificates(path("client-tls.trusted"));
    }
    if (has("peer-tls.certificate", "peer-tls.key", "peer-tls.trusted")) {
      security =
          security.withPeerTls(
              path("peer-tls.certificate"), path("peer-tls.key"), path("peer-tls.trusted"));
    }
    return isOn("insecure") ? security.allowInsecure() : security;
  }

  /** Naming a superuser turns passwords on, unless they are turned off in so many words. */
  private Security passwords() {
    boolean superuser = has("superuser.name", "superuser.password");
    if (isOn("superuser.reset") && !superuser) {
      throw get("superuser.reset")
          .mistake("superuser.reset also needs superuser.name and superuser.password.");
    }
    if (!(has("passwords") ? get("passwords").asBoolean() : superuser)) {
      return Security.none();
    }
    if (!superuser) {
      return Security.none().withPasswords();
    }
    String name = get("superuser.name").text();
    String password = get("superuser.password").text();
    return isOn("superuser.reset")
        ? Security.none().withPasswordReset(name, password)
        : Security.none().withPasswords(name, password);
  }

  private boolean isOn(String name) {
    return has(name) && get(name).asBoolean();
  }

  /** Whether a group of settings is there. It is a mistake to give only some of them. */
  private boolean has(String... group) {
    Setting given = null;
    List<String> missing = new ArrayList<>();
    for (String name : group) {
      given = settings.getOrDefault(name, given);
      if (!settings.containsKey(name)) {
        missing.add(name);
      }
    }
    if (given != null && !missing.isEmpty()) {
      throw given.mistake(given.name() + " also needs " + String.join(" and ", missing) + ".");
    }
    return given != null;
  }

  private Setting get(String name) {
    return requireNonNull(settings.get(name));
  }

  private Path path(String name) {
    return get(name).asPath();
  }

  private NodeSettingsFile plus(List<Setting> overrides) {
    Map<String, Setting> merged = new HashMap<>(settings);
    overrides.forEach(setting -> merged.put(setting.name(), setting));
    return new NodeSettingsFile(merged);
  }

  private static Map<String, BiConsumer<NodeSettings.Builder, Setting>> plainSettings() {
    Map<String, BiConsumer<NodeSettings.Builder, Setting>> plain = new LinkedHashMap<>();
    plain.put("data", (to, value) -> to.data(value.asPath()));
    plain.put("listen", (to, value) -> to.listen(value.text()));
    plain.put("port", (to, value) -> to.port(value.asInt()));
    plain.put("peer-port", (to, value) -> to.peerPort(value.asInt()));
    plain.put("admin-port", (to, value) -> to.adminPort(value.asInt()));
    plain.put("seeds", (to, value) -> to.seeds(value.asList()));
    plain.put("seed-timeout", (to, value) -> to.seedTimeout(value.asDuration()));
    plain.put("replaces", (to, value) -> to.replaces(value.asUuid()));
    plain.put("datacenter", (to, value) -> to.datacenter(value.text()));
    plain.put("rack", (to, value) -> to.rack(value.text()));
    plain.put("memory", (to, value) -> to.memoryBytes(value.asBytes()));
    plain.put("event-loops", (to, value) -> to.eventLoops(value.asInt()));
    plain.put("hints", (to, value) -> to.hints(value.asBoolean()));
    plain.put("anti-entropy", (to, value) -> to.antiEntropy(value.asBoolean()));
    return plain;
  }

  private static List<String> allNames() {
    List<String> names = new ArrayList<>(PLAIN.keySet());
    names.addAll(List.of("insecure", "passwords"));
    names.addAll(List.of("superuser.name", "superuser.password", "superuser.reset"));
    for (String port : List.of("client-tls.", "peer-tls.")) {
      names.addAll(List.of(port + "certificate", port + "key", port + "trusted"));
    }
    return names;
  }
}
