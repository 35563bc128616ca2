package luck;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** From a game's objects to the language's values. */
final class Convert {
  private static final int MAX_NESTING = 200;

  private int parts;

  private Convert() {}

  static Object fromGame(Object input) {
    return new Convert().value(input, 0);
  }

  static Object[] allFromGame(Object[] inputs) {
    Object[] values = inputs.length == 0 ? inputs : new Object[inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      values[i] = fromGame(inputs[i]);
    }
    return values;
  }

  private static void limit(boolean isTooLarge) {
    if (isTooLarge) {
      throw LuckException.refusal("the value is larger than a pack can hold", "");
    }
  }

  private Object value(Object input, int depth) {
    limit(parts++ > Values.MAX_STEPS || depth > MAX_NESTING);
    if (input instanceof Boolean || input instanceof Value) {
      return input instanceof Value ? ((Value) input).inner : input;
    }
    if (input instanceof Number) {
      return number((Number) input);
    }
    if (input instanceof String && StandardCharsets.UTF_8.newEncoder().canEncode((String) input)) {
      limit(Values.byteLength((String) input) > Values.MAX_TEXT_BYTES);
      return input;
    }
    if (input instanceof Input) {
      return value(((Input) input).asInput(), depth);
    }
    if (input instanceof Map) {
      List<String> names = new ArrayList<>();
      for (Object name : ((Map<?, ?>) input).keySet()) {
        names.add(String.valueOf(name));
      }
      return Shape.record(names, values(((Map<?, ?>) input).values(), depth));
    }
    if (input instanceof Iterable || input instanceof Object[]) {
      return Parts.listOf(values(input instanceof Iterable ? (Iterable<?>) input : Arrays.asList((Object[]) input), depth));
    }
    throw LuckException.failure(input + " is not a value");
  }

  private List<Object> values(Iterable<?> inputs, int depth) {
    List<Object> values = new ArrayList<>();
    for (Object input : inputs) {
      limit(values.size() == Values.MAX_ITEMS);
      values.add(value(input, depth + 1));
    }
    return values;
  }

  private static Num number(Number input) {
    if (input instanceof Double || input instanceof Float) {
      return Num.fromFloat(input.doubleValue());
    }
    if (!(input instanceof BigInteger || input instanceof BigDecimal)) {
      return Num.of(input.longValue());
    }
    BigDecimal exact = input instanceof BigDecimal ? (BigDecimal) input : new BigDecimal((BigInteger) input);
    limit(Math.abs((long) exact.scale()) > Num.MAX_BITS);
    Num x = Num.of(exact);
    limit(x.bits() > Num.MAX_BITS);
    return x;
  }
}
