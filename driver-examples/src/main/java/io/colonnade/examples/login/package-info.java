/** A login service: accounts, a unique e-mail address for each, and logins that expire. */
@NullMarked
package io.colonnade.examples.login;

import org.jspecify.annotations.NullMarked;
