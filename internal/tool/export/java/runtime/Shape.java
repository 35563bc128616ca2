package luck;

import java.util.Arrays;
import java.util.List;

/** The names of a record's fields. */
final class Shape {
  /** They are sorted. */
  final String[] names;
  /** Indexes into the names, in the order that they were written. */
  final int[] written;

  Shape(String[] names, int[] written) {
    this.names = names;
    this.written = written;
  }

  /** Makes a record of names and fields in the order that they are written. */
  static Parts record(List<String> inOrder, List<Object> values) {
    Shape shape = new Shape(inOrder.toArray(new String[0]), new int[inOrder.size()]);
    Arrays.sort(shape.names, Values.ORDER);
    Object[] fields = new Object[shape.names.length];
    for (int i = 0; i < fields.length; i++) {
      shape.written[i] = shape.find(inOrder.get(i));
      fields[shape.written[i]] = values.get(i);
    }
    return new Parts(shape, fields);
  }

  /** Returns the index of a name, which is negative if there is none. */
  int find(String name) {
    return Arrays.binarySearch(names, name, Values.ORDER);
  }
}
