package io.colonnade.node.internal.env;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executor;

/**
 * What one node may use of its machine. In a simulation all of it is one thread, so no task may
 * block waiting for another. The executors never run a task inline, do not bound their queues
 * (their users do, in bytes), and drop tasks once the node has stopped.
 */
public interface Environment {
  Clock clock();

  /** The event loops, which never wait for a disk. Background work is driven from the first. */
  List<? extends Loop> loops();

  /** The one thread that commits to storage. */
  Executor writer();

  /** A small pool for reads that may wait for the disk. */
  Executor readers();

  /** One thread for slow work that must not hold up reads: scans, snapshots, compactions. */
  Executor background();

  /** One thread for password hashes, so that a login never waits for a scan. */
  Executor hasher();

  /** One thread for statements that are too long to parse on a loop. */
  Executor parser();

  /** The thread that runs Raft and stores cluster metadata. It may wait for the disk. */
  Loop metadataLoop();

  /** A fresh random (version 4) id. Safe to call from any thread. */
  UUID newId();
}
