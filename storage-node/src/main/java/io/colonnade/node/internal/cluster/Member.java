package io.colonnade.node.internal.cluster;

import io.colonnade.node.internal.env.Addresses;
import io.colonnade.node.internal.env.BinaryReader;
import io.colonnade.node.internal.env.BinaryWriter;
import io.colonnade.node.internal.messaging.Peer;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;

/**
 * A node as one epoch of the metadata knows it. Across epochs, only its host id stays the same.
 *
 * @param tokens its tokens in the current ring
 * @param nextTokens its tokens once the ranges that are moving have arrived
 */
public record Member(
    UUID hostId,
    InetSocketAddress peerAddress,
    InetSocketAddress cqlAddress,
    String datacenter,
    String rack,
    State state,
    List<Long> tokens,
    List<Long> nextTokens)
    implements Peer {

  /** Stored by ordinal. */
  public enum State {
    /** Fetching its ranges. Clients are not told of it yet. */
    JOINING,
    NORMAL,
    /** Handing its ranges over. */
    LEAVING,
    /** Out of the ring, and delivering the hints that it still holds. */
    DRAINING,
    /** Given up as dead. Its ranges are being rebuilt from the other replicas. */
    REMOVING,
    /** Out of the ring, and a member only until it is out of Raft too. */
    LEFT
  }

  public Member {
    tokens = List.copyOf(tokens);
    nextTokens = List.copyOf(nextTokens);
  }

  /** Whether it is in the current ring, which is when clients should know of it. */
  public boolean ownsTokens() {
    return !tokens.isEmpty();
  }

  /** Whether it is on its way out already; if {@code dead}, as one whose data is given up. */
  boolean isGoing(boolean dead) {
    return state == State.LEFT || state == State.REMOVING || (isDecommissioning() && !dead);
  }

  private boolean isDecommissioning() {
    return state == State.LEAVING || state == State.DRAINING;
  }

  Member moving(State newState, List<Long> target) {
    return new Member(hostId, peerAddress, cqlAddress, datacenter, rack, newState, tokens, target);
  }

  /** This member once its move is over. */
  Member settled() {
    State outside = isDecommissioning() ? State.DRAINING : State.LEFT;
    State last = nextTokens.isEmpty() ? outside : State.NORMAL;
    return new Member(
        hostId, peerAddress, cqlAddress, datacenter, rack, last, nextTokens, nextTokens);
  }

  Member at(InetSocketAddress peer, InetSocketAddress cql) {
    return new Member(hostId, peer, cql, datacenter, rack, state, tokens, nextTokens);
  }

  void writeTo(BinaryWriter out) {
    out.writeUuid(hostId);
    Addresses.write(peerAddress, out);
    Addresses.write(cqlAddress, out);
    out.writeString(datacenter).writeString(rack).writeEnum(state);
    writeTokens(tokens, out);
    writeTokens(nextTokens, out);
  }

  static void writeTokens(List<Long> tokens, BinaryWriter out) {
    out.writeList(tokens, (token, to) -> to.writeLong(token));
  }

  static Member readFrom(BinaryReader in) {
    return new Member(
        in.readUuid(),
        Addresses.read(in),
        Addresses.read(in),
        in.readString(),
        in.readString(),
        in.readEnum(State.values()),
        in.readList(BinaryReader::readLong),
        in.readList(BinaryReader::readLong));
  }

  /** The address that clients know it by. */
  @Override
  public String toString() {
    return Addresses.format(cqlAddress);
  }
}
