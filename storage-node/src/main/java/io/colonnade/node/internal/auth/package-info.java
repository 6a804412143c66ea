/**
 * Who is at the other end: password hashes, logins and TLS contexts. What a role may do is in
 * {@code schema}, and {@code cql} enforces it.
 */
@NullMarked
package io.colonnade.node.internal.auth;

import org.jspecify.annotations.NullMarked;
