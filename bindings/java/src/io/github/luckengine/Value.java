package io.github.luckengine;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** An immutable value; a table's row is its key. Reading it as what it is not throws {@link IllegalStateException}. */
public final class Value {
    /** A sort of value. */
    public enum Kind { NONE, NUMBER, BOOL, TEXT, LIST, RECORD }

    private static final long LARGEST_EXACT = 1L << 53;
    private static final int MAX_DEPTH = 200;

    private final Kind kind;
    final double nearest;
    /** A text, or a number exactly. */
    final String text;
    final String[] names;
    final Value[] parts;

    Value(Kind kind, double nearest, String text) {
        this.kind = kind;
        this.nearest = nearest;
        this.text = text;
        names = null;
        parts = null;
    }

    Value(String[] names, Value[] parts) {
        this.names = names;
        this.parts = parts;
        kind = names == null ? Kind.LIST : Kind.RECORD;
        nearest = 0;
        text = null;
    }

    /** Returns a fraction, without rounding. */
    public static Value ratio(long numerator, long denominator) {
        if (denominator <= 0) throw new IllegalArgumentException("the denominator must be above 0");
        return new Value(Kind.NUMBER, (double) numerator / denominator, numerator + "/" + denominator);
    }

    static Value[] all(Object[] objects, int depth) {
        Value[] values = new Value[objects.length];
        for (int i = 0; i < values.length; i++) values[i] = of(objects[i], depth);
        return values;
    }

    static Value of(Object object, int depth) {
        if (depth > MAX_DEPTH) throw tooLarge();
        if (object instanceof Value value) return value;
        if (object instanceof Number number) return new Value(Kind.NUMBER, number.doubleValue(), digits(number));
        if (object instanceof Boolean truth) return new Value(Kind.BOOL, truth ? 1 : 0, null);
        if (object instanceof String text) return new Value(Kind.TEXT, 0, text);
        if (object instanceof Collection<?> items) return new Value(null, all(items.toArray(), depth + 1));
        if (object instanceof Map<?, ?> fields && fields.keySet().stream().allMatch(String.class::isInstance)) {
            return new Value(fields.keySet().toArray(new String[0]), all(fields.values().toArray(), depth + 1));
        }
        throw new IllegalArgumentException("expected a Number, Boolean, String, Collection, Map by String or Value, but got "
            + (object == null ? null : object.getClass().getTypeName()));
    }

    private static String digits(Number number) {
        if (number instanceof BigDecimal decimal) return decimal.toPlainString();
        boolean wide = number instanceof BigInteger || number instanceof Long whole && (whole > LARGEST_EXACT || whole < -LARGEST_EXACT);
        return wide ? number.toString() : null;
    }

    static LuckException tooLarge() {
        return new LuckException(LuckException.Code.LIMIT, "the value is larger than a pack can hold");
    }

    /** Returns the sort of value. */
    public Kind kind() {
        return kind;
    }

    /** Returns the double nearest to a number. */
    public double asDouble() {
        require(kind == Kind.NUMBER, "a number");
        return nearest;
    }

    /** Returns a number that is whole and fits. */
    public long asLong() {
        if (asDouble() == (long) nearest && Math.abs(nearest) < LARGEST_EXACT) return (long) nearest;
        try {
            return (text == null ? new BigDecimal(nearest) : new BigDecimal(text)).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw isNot("a whole number that fits a long");
        }
    }

    /** Returns a number that is whole and fits. */
    public int asInt() {
        require(asDouble() == (int) nearest, "a whole number that fits an int");
        return (int) nearest;
    }

    /** Returns a bool. */
    public boolean asBoolean() {
        require(kind == Kind.BOOL, "a bool");
        return nearest != 0;
    }

    /** Returns a text. */
    public String asText() {
        require(kind == Kind.TEXT, "a text");
        return text;
    }

    /** Returns a list's items. */
    public List<Value> items() {
        require(kind == Kind.LIST, "a list");
        return List.of(parts);
    }

    /** Returns the names of a record's fields, in order. */
    public List<String> fields() {
        require(kind == Kind.RECORD, "a record");
        return List.of(names);
    }

    /** Returns a record's field. */
    public Value get(String field) {
        for (int i = 0; names != null && i < names.length; i++) {
            if (names[i].equals(field)) return parts[i];
        }
        throw isNot("a record with the field " + field);
    }

    private void require(boolean holds, String wanted) {
        if (!holds) throw isNot(wanted);
    }

    private IllegalStateException isNot(String wanted) {
        return new IllegalStateException(this + " is not " + wanted);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Value v && kind == v.kind && nearest == v.nearest && Objects.equals(text, v.text)
            && Arrays.equals(names, v.names) && Arrays.equals(parts, v.parts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.ordinal(), nearest + 0.0, text, Arrays.hashCode(parts));
    }

    /** Writes the value for people. */
    @Override
    public String toString() {
        if (text != null) return text;
        if (kind == Kind.NONE) return "none";
        if (kind == Kind.BOOL) return String.valueOf(asBoolean());
        if (kind == Kind.NUMBER) return nearest == (long) nearest ? String.valueOf((long) nearest) : String.valueOf(nearest);
        if (kind == Kind.LIST) return Arrays.toString(parts);
        StringJoiner fields = new StringJoiner(", ", "{ ", " }");
        for (int i = 0; i < parts.length; i++) fields.add(names[i] + ": " + parts[i]);
        return fields.toString();
    }
}
