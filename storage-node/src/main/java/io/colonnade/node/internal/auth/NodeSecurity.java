package io.colonnade.node.internal.auth;

import io.colonnade.node.internal.cluster.Cluster;
import io.colonnade.node.internal.cluster.MetadataChange;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Environment;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.node.internal.env.PeerTls;
import io.colonnade.node.internal.schema.RoleChange;
import io.colonnade.node.internal.schema.Roles;
import io.colonnade.protocol.error.CqlException;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslContext;
import org.jspecify.annotations.Nullable;

/** A node's security settings, with its certificates loaded. */
public record NodeSecurity(
    boolean requiresLogin,
    @Nullable Superuser firstSuperuser,
    @Nullable SslContext clientTls,
    @Nullable PeerTls peerTls) {

  public static final NodeSecurity NONE = new NodeSecurity(false, null, null, null);

  /** Puts TLS first in a client's new connection, if it is on. */
  public void protect(Channel channel) {
    if (clientTls != null) {
      channel.pipeline().addFirst(clientTls.newHandler(channel.alloc()));
    }
  }

  /** Returns what checks logins against the cluster's roles, or null if none are required. */
  public @Nullable Authenticator authenticator(Cluster cluster, Environment env) {
    return requiresLogin
        ? new Authenticator(() -> cluster.metadata().schema().roles(), env.hasher())
        : null;
  }

  /**
   * Makes sure that a cluster which requires logins has a superuser, and fails if it cannot. Call
   * it once the node has joined, and not on a loop, since it may hash a password.
   */
  public void createFirstSuperuser(Cluster cluster, Loop loop, Callback<Boolean> created) {
    Roles roles = cluster.metadata().schema().roles();
    boolean reset = firstSuperuser != null && firstSuperuser.reset();
    if (!requiresLogin || (hasSuperuser(roles) && !reset)) {
      loop.execute(() -> created.onSuccess(false));
    } else if (firstSuperuser == null || (roles.get(firstSuperuser.name()) != null && !reset)) {
      CqlException refusal =
          CqlException.config(
              "Passwords are on, but no superuser can log in. There is no default password: set a"
                  + " new role name and a password for the first superuser.");
      loop.execute(() -> created.onFailure(refusal));
    } else {
      cluster.propose(loop, new MetadataChange.AlterSchema(change(roles, firstSuperuser)), created);
    }
  }

  private static RoleChange change(Roles roles, Superuser superuser) {
    String hash = new Passwords().hash(superuser.password());
    return roles.get(superuser.name()) == null
        ? new RoleChange.Create(superuser.name(), true, true, true, hash, null)
        : new RoleChange.Alter(superuser.name(), false, true, true, hash);
  }

  private static boolean hasSuperuser(Roles roles) {
    return roles.all().stream()
        .anyMatch(
            role ->
                role.canLogin() && role.passwordHash() != null && roles.isSuperuser(role.name()));
  }
}
