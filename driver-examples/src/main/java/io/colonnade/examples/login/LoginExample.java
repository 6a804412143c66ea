package io.colonnade.examples.login;

import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.mapper.Mapper;
import io.colonnade.node.LocalCluster;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;

/** Takes the {@link LoginService} through a registration, a crash, a logout and an expiry. */
public final class LoginExample {
  private LoginExample() {}

  public static void main(String[] args) {
    run(System.out);
  }

  static void run(PrintStream out) {
    try (LocalCluster cluster = LocalCluster.start(3);
        Session session = Session.connect(cluster.contactPoint())) {
      LoginService service =
          new LoginService(
              Mapper.builder(session)
                  .keyspace("login")
                  .createSchema(Replication.factor(3))
                  .build());

      service.createUnclaimed("ann@example.com", "first try");
      out.println(
          "A registration dies after writing the account, and before claiming its address.");
      out.println("  Looking up the address finds " + name(service.findByEmail("ann@example.com")));
      out.println(
          "  Registering again gives " + name(service.register("ann@example.com", "open sesame")));
      out.println(
          "  Registering Ann@Example.com as well gives "
              + name(service.register("Ann@Example.com", "mine now")));

      out.println(
          "A wrong password logs in "
              + name(service.logIn("ann@example.com", "first try").flatMap(service::whoIs)));
      String phone = service.logIn("ann@example.com", "open sesame").orElseThrow();
      String laptop = service.logIn("ann@example.com", "open sesame").orElseThrow();
      out.printf(
          "The right one, on a phone and a laptop, makes %d logins.%n",
          service.whoIs(phone).orElseThrow().logins());

      service.logOut(phone);
      out.println("  After logging out, the phone is " + name(service.whoIs(phone)));
      out.println("  The laptop is still " + name(service.whoIs(laptop)));
      cluster.advanceClock(Duration.ofMinutes(31));
      out.println("  31 minutes later, it is " + name(service.whoIs(laptop)));
    }
  }

  private static String name(Optional<Account> account) {
    return account.map(Account::email).orElse("nobody") + ".";
  }
}
