package io.colonnade.examples.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.colonnade.examples.Output;
import org.junit.jupiter.api.Test;

class LoginExampleTest {
  @Test
  void anAddressHasOneAccountAndLoginsEnd() {
    assertThat(Output.linesOf(LoginExample::run))
        .containsSubsequence(
            "Looking up the address finds nobody.",
            "Registering again gives ann@example.com.",
            "Registering Ann@Example.com as well gives nobody.",
            "A wrong password logs in nobody.",
            "The right one, on a phone and a laptop, makes 2 logins.",
            "After logging out, the phone is nobody.",
            "The laptop is still ann@example.com.",
            "31 minutes later, it is nobody.");
  }
}
