package luck;

import static luck.Spelling.brief;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;

/** The functions of lists. */
final class Lists {
  private Lists() {}

  /** Counts the items of a new list as steps. */
  private static Parts made(Object[] items, Machine m, Node node) {
    m.step(items.length, node);
    return Machine.checkSize(new Parts(null, items), node);
  }

  /** A list or a record that is written out. */
  static final class Literal extends Node {
    @Override
    Object run(Machine m) {
      Object[] parts = new Object[operands.length];
      for (int i = 0; i < parts.length; i++) {
        parts[type.shape == null ? i : type.shape.written[i]] = operands[i].run(m);
      }
      return type.shape == null ? made(parts, m, this) : Machine.checkSize(new Parts(type.shape, parts), this);
    }
  }

  static final class Range extends Node {
    @Override
    Object run(Machine m) {
      Num from = number(0, m);
      Num to = number(1, m);
      Num step = number(2, m);
      if (step.sign() <= 0) {
        throw failure("a range's step must be above 0, but this is " + brief(step));
      }
      Object[] items = new Object[to.less(from) ? 0 : Machine.checkLength(to.sub(from).div(step).floor().add(Num.ONE), this)];
      for (int i = 0; i < items.length; i++) {
        items[i] = m.number(from, this);
        from = from.add(step);
      }
      return made(items, m, this);
    }
  }

  static final class Binary extends Node {
    @Override
    Object run(Machine m) {
      Object x = operands[0].run(m);
      Object y = operands[1].run(m);
      if (operator == Operator.INDEX) {
        return itemAt(((Parts) x).items, (Num) y);
      }
      Object[] items = ((Parts) y).items;
      if (operator == Operator.IN) {
        m.spend(((Parts) y).size / 2, this);
        return Arrays.asList(items).contains(x);
      }
      if (operator == Operator.FIRST) {
        return made(Arrays.copyOf(items, operands[0].atMost((Num) x, items.length)), m, this);
      }
      Object[] front = ((Parts) x).items;
      Object[] joined = Arrays.copyOf(front, Machine.checkLength(Num.of(front.length + items.length), this));
      System.arraycopy(items, 0, joined, front.length, items.length);
      return made(joined, m, this);
    }

    private Object itemAt(Object[] items, Num position) {
      if (position.upTo(items.length) < 1) {
        throw failure("there is no item " + brief(position) + " in a list of " + items.length);
      }
      return items[(int) position.upTo(items.length) - 1];
    }
  }

  static final class Summary extends Node {
    @Override
    Object run(Machine m) {
      Parts list = parts(0, m);
      List<Object> items = Arrays.asList(list.items);
      if (operator == Operator.LAST && items.isEmpty()) {
        throw failure("last of an empty list");
      }
      if (operator == Operator.LEN || operator == Operator.LAST) {
        return operator == Operator.LEN ? Num.of(items.size()) : items.get(items.size() - 1);
      }
      m.spend(operator == Operator.UNIQUE ? 4L * list.size : list.size / 2, this);
      switch (operator) {
        case COUNT:
          return Num.of(Collections.frequency(items, true));
        case ANY:
          return items.contains(true);
        case ALL:
          return !items.contains(false);
        case UNIQUE:
          return made(new LinkedHashSet<>(items).toArray(), m, this);
        case FLATTEN:
          return flatten(items, m);
        default:
          return sum(items, m);
      }
    }

    private Num sum(List<Object> items, Machine m) {
      Num total = Num.ZERO;
      for (Object item : items) {
        total = m.number(total.add((Num) item), this);
      }
      return total;
    }

    private Parts flatten(List<Object> lists, Machine m) {
      List<Object> items = new ArrayList<>();
      for (Object list : lists) {
        Collections.addAll(items, ((Parts) list).items);
      }
      Machine.checkLength(Num.of(items.size()), this);
      return made(items.toArray(), m, this);
    }
  }

  /** The functions that put a list in order. Those with a key go through pairs of an item and its key. */
  static final class Ordering extends Node implements Comparator<Object> {
    private final boolean byKey;
    private final boolean falling;

    Ordering(boolean byKey, boolean falling) {
      this.byKey = byKey;
      this.falling = falling;
    }

    @Override
    public int compare(Object a, Object b) {
      int order = byKey ? Values.order(((Parts) a).items[1], ((Parts) b).items[1]) : Values.order(a, b);
      return falling ? -order : order;
    }

    @Override
    Object run(Machine m) {
      Num count = operands.length == 2 ? number(0, m) : null;
      Parts list = parts(operands.length - 1, m);
      if (count == null && operator != Operator.SORT && operator != Operator.SORT_BY) {
        m.spend(list.size / 2, this);
        if (list.items.length == 0) {
          throw failure(operator.text + " has nothing to choose from: the list is empty");
        }
        return itemOf(Collections.min(Arrays.asList(list.items), this));
      }
      m.spend((long) list.size * (32 - Integer.numberOfLeadingZeros(list.items.length)), this);
      Object[] sorted = list.items.clone();
      Arrays.sort(sorted, this);
      Object[] kept = new Object[count == null ? sorted.length : operands[0].atMost(count, sorted.length)];
      for (int i = 0; i < kept.length; i++) {
        kept[i] = itemOf(sorted[i]);
      }
      return made(kept, m, this);
    }

    private Object itemOf(Object entry) {
      return byKey ? ((Parts) entry).items[0] : entry;
    }
  }
}
