package io.colonnade.protocol.types;

import io.colonnade.protocol.bytes.WireReader;
import io.colonnade.protocol.bytes.WireWriter;
import io.colonnade.protocol.error.CqlException;
import java.util.ArrayList;
import java.util.List;

/** The type {@code vector<element, dimension>}: exactly that many elements, none of them null. */
public record VectorType(CqlType element, int dimension) implements CqlType {
  @Override
  public String cqlName() {
    return "vector<" + element.cqlName() + ", " + dimension + ">";
  }

  @Override
  public List<CqlType> children() {
    return List.of(element);
  }

  @Override
  public int vectorElementWidth() {
    int width = element.vectorElementWidth();
    return width < 0 ? -1 : (int) Math.min(Integer.MAX_VALUE, (long) width * dimension);
  }

  /** Returns the elements of a valid value. */
  public List<byte[]> split(byte[] value) {
    WireReader in = new WireReader(value);
    List<byte[]> elements = new ArrayList<>(in.checkCount(dimension, 1));
    for (int i = 0; i < dimension; i++) {
      elements.add(in.readRaw(readElementLength(in)));
    }
    return elements;
  }

  /** Makes a value of the elements, and refuses the wrong number of them or a wrong width. */
  public byte[] join(List<byte[]> elements) {
    if (elements.size() != dimension) {
      throw CqlException.invalid(
          "A value of type " + this + " has " + dimension + " elements, not " + elements.size());
    }
    int width = element.vectorElementWidth();
    WireWriter out = new WireWriter();
    for (byte[] bytes : elements) {
      if (width < 0) {
        out.writeUnsignedVint(bytes.length);
      } else if (bytes.length != width) {
        throw CqlException.invalid(
            "An element of " + this + " has " + width + " bytes, not " + bytes.length);
      }
      out.writeRaw(bytes);
    }
    return out.toByteArray();
  }

  @Override
  public void check(byte[] bytes, int offset, int length) {
    WireReader in = new WireReader(bytes, offset, length);
    for (int i = in.checkCount(dimension, 1); i > 0; i--) {
      int elementLength = readElementLength(in);
      element.check(bytes, in.skip(elementLength), elementLength);
    }
    if (in.remaining() > 0) {
      throw in.malformed("bytes follow the last element");
    }
  }

  int readElementLength(WireReader in) {
    int width = element.vectorElementWidth();
    if (width >= 0) {
      return width;
    }
    long length = in.readUnsignedVint();
    return length == (int) length ? (int) length : Integer.MAX_VALUE;
  }

  @Override
  public String toString() {
    return cqlName();
  }
}
