package io.colonnade.driver.internal.request;

import io.colonnade.driver.AuthException;
import io.colonnade.driver.ColonnadeException;
import io.colonnade.driver.InvalidQueryException;
import io.colonnade.driver.NodeFailure;
import io.colonnade.driver.Outcome;
import io.colonnade.driver.OverloadedException;
import io.colonnade.driver.RequestTimeoutException;
import io.colonnade.driver.RetryPolicy.Cause;
import io.colonnade.driver.UnavailableException;
import io.colonnade.driver.internal.cluster.Host;
import io.colonnade.driver.internal.cql.Traits;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What has gone wrong for one request, and the exception that says so. It is made at the first
 * setback.
 */
final class History {
  private static final int MAX_LISTED = 20;

  private final Set<Host> tried = new HashSet<>();
  private final List<NodeFailure> failures = new ArrayList<>();
  private @Nullable Setback last;
  private boolean mayHaveApplied;
  private int preparedAgain;

  /** The nodes not to choose again. One whose connection was lost may be, once it has a new one. */
  Set<Host> tried() {
    return tried;
  }

  void record(Host host, Setback setback) {
    note(host, setback.reason(), setback.mayHaveApplied());
    last = setback;
    if (setback.cause() != Cause.CONNECTION_LOST) {
      tried.add(host);
    }
  }

  void note(Host host, String reason, boolean wasSent) {
    if (failures.size() == MAX_LISTED) {
      // A policy may retry without end. The first failures and the latest say enough.
      failures.remove(MAX_LISTED / 2);
    }
    failures.add(new NodeFailure(host.info().address(), reason));
    mayHaveApplied |= wasSent;
  }

  void noteSkipped(List<NodeFailure> skipped) {
    failures.addAll(skipped);
  }

  /** Whether a node has answered, as opposed to none being reachable. */
  boolean hasAnswer() {
    return !tried.isEmpty();
  }

  /**
   * Whether the request itself is at fault, so that the state of other nodes is beside the point.
   */
  boolean wasRefused() {
    return last != null && last.cause() == null;
  }

  int countPreparingAgain() {
    return ++preparedAgain;
  }

  ColonnadeException timedOut(Payload payload, Parameters parameters) {
    String what =
        "timed out after " + TimeUnit.NANOSECONDS.toMillis(parameters.timeoutNanos()) + " ms";
    return new RequestTimeoutException(
        message(payload, parameters, what), outcome(payload), failures);
  }

  /** The exception of the last setback's kind. */
  ColonnadeException gaveUp(Payload payload, Parameters parameters) {
    Outcome outcome = outcome(payload);
    Setback setback = last;
    if (setback == null) {
      return new UnavailableException(
          message(payload, parameters, "found no node to go to"), outcome, failures, null);
    }
    String message = message(payload, parameters, "failed: " + setback.reason());
    CqlException error = setback.error();
    return switch (error == null ? ErrorCode.SERVER_ERROR : error.code()) {
      case UNAVAILABLE -> new UnavailableException(message, outcome, failures, null);
      case OVERLOADED, IS_BOOTSTRAPPING -> new OverloadedException(message, outcome, failures);
      case READ_TIMEOUT, WRITE_TIMEOUT, CAS_WRITE_UNKNOWN ->
          new RequestTimeoutException(message, outcome, failures);
      case UNAUTHORIZED, BAD_CREDENTIALS -> new AuthException(message, outcome, failures);
      case SYNTAX_ERROR, INVALID, CONFIG_ERROR, ALREADY_EXISTS, FUNCTION_FAILURE ->
          new InvalidQueryException(message, outcome, failures);
      default -> new ColonnadeException(message, outcome, failures, null);
    };
  }

  /**
   * A failure on the driver's side, which must not hide that an earlier attempt may have been
   * applied.
   */
  Throwable explain(Throwable failure, Payload payload) {
    return outcome(payload) == Outcome.NOT_APPLIED
        ? failure
        : new ColonnadeException(
            failure.getMessage() + " An earlier attempt may have been applied.",
            Outcome.MAY_HAVE_BEEN_APPLIED,
            failures,
            failure);
  }

  private Outcome outcome(Payload payload) {
    return mayHaveApplied && payload.kind() != Traits.Kind.READ
        ? Outcome.MAY_HAVE_BEEN_APPLIED
        : Outcome.NOT_APPLIED;
  }

  private String message(Payload payload, Parameters parameters, String what) {
    String ending = what.endsWith(".") ? "" : ".";
    if (payload instanceof PreparePayload) {
      return "Preparing the statement " + what + ending;
    }
    String table = payload.table();
    String level = " at " + parameters.consistency() + " ";
    String subject =
        switch (payload.kind()) {
          case READ -> (table.isEmpty() ? "Read" : "Read of " + table) + level;
          case WRITE -> (table.isEmpty() ? "Write" : "Write to " + table) + level;
          case SCHEMA, OTHER -> "The statement ";
        };
    if (payload.kind() == Traits.Kind.READ) {
      return subject + what + ending;
    }
    return subject
        + what
        + ending
        + (mayHaveApplied ? " It may have been applied." : " It was not applied.");
  }
}
