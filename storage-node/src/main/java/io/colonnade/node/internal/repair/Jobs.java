package io.colonnade.node.internal.repair;

import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts jobs on the first loop, and remembers those that run and the last that ended. */
final class Jobs {
  private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
  private static final int REMEMBERED = 32;

  private final Loop loop;
  private final List<Job> jobs = new ArrayList<>();
  private long lastId;

  Jobs(Loop loop) {
    this.loop = loop;
  }

  synchronized Job start(Job.Kind kind, String subject, Function<Job, CompletableFuture<?>> work) {
    Job job = new Job(++lastId, kind, subject);
    jobs.removeIf(old -> kind.recurs() && old.kind() == kind && hasEnded(old));
    if (jobs.size() >= REMEMBERED) {
      jobs.stream().filter(Jobs::hasEnded).findFirst().ifPresent(jobs::remove);
    }
    jobs.add(job);
    loop.execute(
        () ->
            Steps.done()
                .thenCompose(unused -> work.apply(job))
                .whenComplete((unused, failure) -> end(job, failure)));
    return job;
  }

  synchronized boolean isRunning(Job.Kind kind) {
    return jobs.stream().anyMatch(job -> job.kind() == kind && !hasEnded(job));
  }

  synchronized List<Job> list() {
    return List.copyOf(jobs);
  }

  private static boolean hasEnded(Job job) {
    return job.state() != Job.State.RUNNING;
  }

  private static void end(Job job, @Nullable Throwable failure) {
    job.end(failure);
    Throwable cause = failure == null ? null : Steps.causeOf(failure);
    if (cause instanceof RepairException || cause instanceof CqlException) {
      LOG.debug("{} of {} stopped: {}", job.kind(), job.subject(), cause.getMessage());
    } else if (cause != null) {
      LOG.error("{} of {} failed.", job.kind(), job.subject(), cause);
    }
  }
}
