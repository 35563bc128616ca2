package luck;

import java.util.Arrays;

/** The type of a value. */
final class Type {
  enum Kind {
    NEVER,
    NUMBER,
    BOOL,
    TEXT,
    ROW,
    LIST,
    RECORD
  }

  Kind kind;
  Program.Table table;
  Type item;
  Shape shape;
  Type[] fields;

  /** Makes rows keys and keys rows, at any depth, to fit this type. It returns null if that cannot be done. */
  Object fit(Object value) {
    if (value instanceof Row && ((Row) value).table == table) {
      return value;
    }
    Object key = Values.key(value);
    switch (kind) {
      case NUMBER:
        return key instanceof Num ? key : null;
      case BOOL:
        return key instanceof Boolean ? key : null;
      case TEXT:
        return key instanceof String ? key : null;
      case ROW:
        return table.byKey.get(key);
      default:
        return hasFormOf(key) ? fitParts(((Parts) key).items) : null;
    }
  }

  /** Reports whether both are lists, or records with the same names. */
  boolean hasFormOf(Object value) {
    if (kind == Kind.RECORD && value instanceof Parts && !Parts.isList(value)) {
      return Arrays.equals(((Parts) value).shape.names, shape.names);
    }
    return kind == Kind.LIST && Parts.isList(value);
  }

  Type ofPart(int index) {
    return kind == Kind.LIST ? item : fields[index];
  }

  private Parts fitParts(Object[] parts) {
    Object[] fitted = new Object[parts.length];
    for (int i = 0; i < parts.length; i++) {
      fitted[i] = ofPart(i).fit(parts[i]);
      if (fitted[i] == null) {
        return null;
      }
    }
    return new Parts(shape, fitted);
  }
}
