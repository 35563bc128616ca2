package luck;

import java.util.ArrayList;
import java.util.List;

/** What a call by name gives. A table's row is its key. Asking for another kind than it has throws. */
public final class Value {
  /** The sorts of value. */
  public enum Kind {
    NUMBER,
    BOOL,
    TEXT,
    LIST,
    RECORD
  }

  final Object inner;

  Value(Object inner) {
    this.inner = Values.key(inner);
  }

  /** Returns a fraction that is passed without rounding. */
  public static Value ratio(long numerator, long denominator) {
    if (denominator == 0) {
      throw LuckException.failure("a ratio over 0 is not a value");
    }
    return new Value(Num.of(numerator).div(Num.of(denominator)));
  }

  public Kind kind() {
    if (inner instanceof Parts) {
      return Parts.isList(inner) ? Kind.LIST : Kind.RECORD;
    }
    if (inner instanceof Num) {
      return Kind.NUMBER;
    }
    return inner instanceof Boolean ? Kind.BOOL : Kind.TEXT;
  }

  private Object as(Kind wanted) {
    if (kind() != wanted) {
      throw new IllegalStateException(Spelling.brief(inner) + " is not of the kind " + wanted);
    }
    return inner;
  }

  /** Returns the nearest double. */
  public double asDouble() {
    return ((Num) as(Kind.NUMBER)).toDouble();
  }

  public long asLong() {
    return whole(63);
  }

  public int asInt() {
    return (int) whole(31);
  }

  private long whole(int bits) {
    Num x = (Num) as(Kind.NUMBER);
    if (!x.isWhole() || x.top().bitLength() > bits) {
      throw new ArithmeticException(Spelling.brief(x) + " is not a whole number of " + (bits + 1) + " bits");
    }
    return x.top().longValue();
  }

  public boolean asBoolean() {
    return (Boolean) as(Kind.BOOL);
  }

  public String asText() {
    return (String) as(Kind.TEXT);
  }

  public List<Value> items() {
    List<Value> items = new ArrayList<>();
    for (Object item : ((Parts) as(Kind.LIST)).items) {
      items.add(new Value(item));
    }
    return items;
  }

  /** Returns the names of a record's fields, in the order that they were written. */
  public List<String> fields() {
    Shape shape = ((Parts) as(Kind.RECORD)).shape;
    List<String> names = new ArrayList<>();
    for (int slot : shape.written) {
      names.add(shape.names[slot]);
    }
    return names;
  }

  /** Returns a record's field. */
  public Value get(String field) {
    Parts record = (Parts) as(Kind.RECORD);
    int slot = record.shape.find(field);
    if (slot < 0) {
      throw new IllegalArgumentException("the record has no field " + field);
    }
    return new Value(record.items[slot]);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Value && Spelling.spell(inner).equals(Spelling.spell(((Value) other).inner));
  }

  @Override
  public int hashCode() {
    return Spelling.spell(inner).hashCode();
  }

  /** Writes it as a pack would, but a lone text without its quotes. */
  @Override
  public String toString() {
    return inner instanceof String ? (String) inner : Spelling.spell(inner);
  }
}
