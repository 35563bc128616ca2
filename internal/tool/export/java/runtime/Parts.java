package luck;

import java.util.Arrays;
import java.util.Collection;

/** A list or, with a shape, a record. Nothing changes it once it is made. */
final class Parts {
  final Shape shape;
  final Object[] items;
  /** The parts inside it at any depth, with long texts and numbers counting for several. */
  final int size;

  Parts(Shape shape, Object[] items) {
    this.shape = shape;
    this.items = items;
    long total = items.length;
    for (Object item : items) {
      total += Values.size(item);
    }
    size = (int) Math.min(total, 1 << 30);
  }

  static Parts list(Object... items) {
    return new Parts(null, items);
  }

  static Parts listOf(Collection<?> items) {
    return new Parts(null, items.toArray());
  }

  static boolean isList(Object value) {
    return value instanceof Parts && ((Parts) value).shape == null;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Parts && Arrays.equals(items, ((Parts) other).items);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(items);
  }
}
