package io.colonnade.node.internal.replica.paxos;

import io.colonnade.node.internal.data.Findings;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;

/**
 * The answer to a prepare. It is a refusal if the state has promised another ballot.
 *
 * @param findings the data, read in the same step as the promise was made
 */
public record Promise(PaxosState state, Findings findings) {
  public void writeTo(BinaryWriter out) {
    PaxosState.CODEC.write(state, out);
    findings.writeTo(out);
  }

  public static Promise readFrom(BinaryReader in) {
    return new Promise(PaxosState.CODEC.read(in), Findings.readFrom(in));
  }
}
