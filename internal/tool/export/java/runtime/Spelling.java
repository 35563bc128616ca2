package luck;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as a save spells them, with rows as their keys. */
final class Spelling {
  private static final int MAX_NESTING = 200;
  private static final BigInteger TWENTY_PLACES = BigInteger.TEN.pow(20);
  private static final Pattern NUMBER = Pattern.compile("(-?[0-9]{1,88000}(?:\\.[0-9]{1,88000})?)(?:/([1-9][0-9]{0,88000}))?");

  private final String text;
  private int at;

  private Spelling(String text) {
    this.text = text;
  }

  static String spell(Object value) {
    return append(new StringBuilder(), value).toString();
  }

  /** Is for a message. */
  static String brief(Object value) {
    String text = spell(value);
    return text.length() > 80 ? text.substring(0, 80) + "..." : text;
  }

  private static StringBuilder append(StringBuilder out, Object value) {
    Object key = Values.key(value);
    if (key instanceof Num && TWENTY_PLACES.mod(((Num) key).bottom()).signum() == 0) {
      return out.append(new BigDecimal(((Num) key).top()).divide(new BigDecimal(((Num) key).bottom())).toPlainString());
    }
    if (key instanceof String) {
      return appendText(out, (String) key);
    }
    if (!(key instanceof Parts)) {
      return out.append(key);
    }
    Parts parts = (Parts) key;
    out.append(parts.shape == null ? "[" : "{ ");
    for (int i = 0; i < parts.items.length; i++) {
      out.append(i > 0 ? ", " : "");
      int slot = parts.shape == null ? i : parts.shape.written[i];
      append(out.append(parts.shape == null ? "" : parts.shape.names[slot] + ": "), parts.items[slot]);
    }
    return out.append(parts.shape == null ? "]" : " }");
  }

  private static StringBuilder appendText(StringBuilder out, String text) {
    out.append('"');
    for (char c : text.toCharArray()) {
      if (c == '"' || c == '\\' || c == '\n') {
        out.append('\\').append(c == '\n' ? 'n' : c);
      } else if (Character.isISOControl(c) || c == 0x2028 || c == 0x2029) {
        out.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
      } else {
        out.append(c);
      }
    }
    return out.append('"');
  }

  /** Reads back what spell writes, and passes over a comment after it. It returns null for anything else. */
  static Object read(String text) {
    Spelling reader = new Spelling(text);
    Object value = reader.value(0);
    return reader.skip('#') || reader.at == text.length() ? value : null;
  }

  private boolean skip(char wanted) {
    while (text.startsWith(" ", at)) {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private Object value(int depth) {
    if (skip('"')) {
      return quoted();
    }
    if (skip('[')) {
      return parts(']', depth);
    }
    if (skip('{')) {
      return parts('}', depth);
    }
    String word = word();
    if (word.equals("true") || word.equals("false")) {
      return Boolean.valueOf(word);
    }
    Matcher number = NUMBER.matcher(word);
    if (!number.matches()) {
      return null;
    }
    Num x = Num.of(new BigDecimal(number.group(1)));
    return number.group(2) == null ? x : x.div(Num.of(new BigInteger(number.group(2))));
  }

  private String word() {
    int start = at;
    while (at < text.length() && " ,:#]}".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at);
  }

  private Parts parts(char end, int depth) {
    List<String> names = new ArrayList<>();
    List<Object> parts = new ArrayList<>();
    while (!skip(end)) {
      if (depth == MAX_NESTING || !parts.isEmpty() && !skip(',')) {
        return null;
      }
      if (end == '}') {
        String name = skip(':') ? "" : word();
        if (names.contains(name) || !skip(':')) {
          return null;
        }
        names.add(name);
      }
      Object part = value(depth + 1);
      if (part == null) {
        return null;
      }
      parts.add(part);
    }
    return end == ']' ? Parts.listOf(parts) : Shape.record(names, parts);
  }

  private String quoted() {
    StringBuilder out = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '"') {
        return out.toString();
      }
      if (c != '\\') {
        out.append(c);
        continue;
      }
      String escape = text.substring(at, Math.min(at + 5, text.length()));
      int simple = escape.isEmpty() ? -1 : "\"\\/bfnrt".indexOf(escape.charAt(0));
      if (simple < 0 && !escape.matches("u[0-9a-fA-F]{4}")) {
        return null;
      }
      out.append(simple >= 0 ? "\"\\/\b\f\n\r\t".charAt(simple) : (char) Integer.parseInt(escape.substring(1), 16));
      at += simple >= 0 ? 1 : escape.length();
    }
    return null;
  }
}
