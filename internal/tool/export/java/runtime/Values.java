package luck;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;

/** The language's values. Each is a Num, a Boolean, a String, a Row or Parts, and two of one type compare by equals. */
final class Values {
  static final int MAX_ITEMS = 100_000;
  static final int MAX_STEPS = 1_000_000;
  static final int MAX_TEXT_BYTES = 1 << 20;

  static final Comparator<Object> ORDER =
      new Comparator<Object>() {
        @Override
        public int compare(Object a, Object b) {
          return order(a, b);
        }
      };

  private Values() {}

  static Object key(Object value) {
    return value instanceof Row ? ((Row) value).cell(0) : value;
  }

  /** Orders two values of one type. Where the language has no order, this gives a steady one. */
  static int order(Object a, Object b) {
    if (a instanceof Num) {
      return ((Num) a).compareTo((Num) b);
    }
    if (a instanceof Row) {
      return ((Row) a).index - ((Row) b).index;
    }
    if (a instanceof Boolean) {
      return ((Boolean) a).compareTo((Boolean) b);
    }
    return a instanceof String ? orderTexts((String) a, (String) b) : orderParts(((Parts) a).items, ((Parts) b).items);
  }

  /** Goes by their UTF-8 bytes, where Java would go by UTF-16. */
  private static int orderTexts(String a, String b) {
    for (int i = 0; i < a.length() && i < b.length(); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return a.codePointAt(i) - b.codePointAt(i);
      }
    }
    return a.length() - b.length();
  }

  private static int orderParts(Object[] a, Object[] b) {
    for (int i = 0; i < a.length && i < b.length; i++) {
      int order = order(a[i], b[i]);
      if (order != 0) {
        return order;
      }
    }
    return a.length - b.length;
  }

  static int byteLength(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  static int size(Object value) {
    if (value instanceof Num) {
      return ((Num) value).bits() / 256;
    }
    if (value instanceof String) {
      return 3 * ((String) value).length() < 64 ? 0 : byteLength((String) value) / 64;
    }
    return value instanceof Parts ? ((Parts) value).size : 0;
  }
}
