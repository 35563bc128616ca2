package luck;

import java.util.ArrayList;
import java.util.List;
import luck.Program.Variable;

/** The forms that choose what to evaluate, or change state. */
final class Control {
  private static final int MAX_DEPTH = 200;

  private Control() {}

  static final class Cached extends Memoised {
    @Override
    Object compute(Machine m) {
      return operands[0].run(m);
    }

    @Override
    Object run(Machine m) {
      return recall(m, target < 0 ? 0 : (int) ((Num) m.cells[target]).upTo(COUNTERS - 1));
    }
  }

  static final class Branch extends Node {
    @Override
    Object run(Machine m) {
      boolean holds = test(0, m);
      if (operator == Operator.IF) {
        return operands[holds ? 1 : 2].run(m);
      }
      return operator == Operator.AND ? holds && test(1, m) : holds || test(1, m);
    }
  }

  static final class Block extends Node {
    @Override
    Object run(Machine m) {
      for (int i = 0; i < operands.length - 1; i++) {
        operands[i].run(m);
      }
      return operands[operands.length - 1].run(m);
    }
  }

  static final class Let extends Node {
    @Override
    Object run(Machine m) {
      m.bind(slot, operands[0].run(m));
      return true;
    }
  }

  static final class Assignment extends Node {
    @Override
    Object run(Machine m) {
      Object x = operands[0].run(m);
      if (operator == Operator.SET) {
        store(target, x, m);
      } else if (operator == Operator.SET_ROW) {
        store(target + ((Row) x).index, operands[1].run(m), m);
      } else {
        storeAll(((Parts) x).items, m);
      }
      return true;
    }

    private void store(int cell, Object value, Machine m) {
      Variable state = m.program.cells.get(cell);
      Domain domain = state.domain;
      if (!domain.isRange()) {
        m.write(cell, state.check(value, place));
        return;
      }
      Num clamped = ((Num) value).clamp(domain.lo, domain.hi);
      if (!domain.isOnStep(clamped)) {
        throw state.refusal(clamped, place);
      }
      m.write(cell, clamped);
    }

    private void storeAll(Object[] values, Machine m) {
      for (Variable state : m.program.states) {
        if (state.index == target && state.rows.length != values.length) {
          throw failure("state " + state.name + " has " + state.rows.length + " values, but this list has " + values.length);
        }
      }
      for (int i = 0; i < values.length; i++) {
        store(target + i, values[i], m);
      }
    }
  }

  static final class Call extends Node {
    @Override
    Object run(Machine m) {
      Program.Rollable rule = m.program.rules.get(target);
      int frame = m.top;
      m.reserve(rule.query.slots);
      for (int i = 0; i < operands.length; i++) {
        Object argument = rule.params[i].check(operands[i].run(m), operands[i].place);
        m.stack[frame + i] = argument;
      }
      if (m.depth > MAX_DEPTH) {
        throw LuckException.refusal("calls go more than " + MAX_DEPTH + " deep at rule " + rule.name, place);
      }
      m.step(1, this);
      m.spend(2 * rule.query.slots + operands.length, this);
      final int caller = m.frame;
      m.frame = frame;
      m.depth++;
      Object forced = m.takeForced(rule);
      final Object result = forced == null ? rule.query.body.run(m) : forced;
      m.depth--;
      m.frame = caller;
      m.top = frame;
      return result;
    }
  }

  static final class Repeat extends Node {
    @Override
    Object run(Machine m) {
      int count = Machine.checkLength(Num.of(operands[0].atMost(number(0, m), Values.MAX_ITEMS + 1)), this);
      m.step(count, this);
      m.spend((long) count * operands[1].size, this);
      Object[] items = new Object[count];
      for (int i = 0; i < count; i++) {
        items[i] = operands[1].run(m);
      }
      return Machine.checkSize(new Parts(null, items), this);
    }
  }

  static final class Comprehension extends Node {
    @Override
    Object run(Machine m) {
      List<Object> items = new ArrayList<>();
      for (Object each : parts(0, m).items) {
        m.spend(size - operands[0].size, this);
        m.bind(slot, each);
        if (operands.length < 3 || test(2, m)) {
          items.add(operands[1].run(m));
          m.step(1, this);
        }
      }
      return Machine.checkSize(Parts.listOf(items), this);
    }
  }

  /** Counts a pass of a loop, and evaluates its body. */
  private static Object pass(Node loop, Machine m) {
    m.step(1, loop);
    m.spend(loop.size, loop);
    Object item = loop.operands[0].run(m);
    if (loop.operator != Operator.WHILE) {
      m.bind(loop.slot, item);
    }
    return item;
  }

  static final class Loop extends Node {
    @Override
    Object run(Machine m) {
      List<Object> items = new ArrayList<>();
      while (operator == Operator.WHILE ? test(1, m) : items.isEmpty() || !test(1, m)) {
        if (items.size() == Values.MAX_ITEMS) {
          throw LuckException.refusal("this " + operator.text + " has not ended after " + items.size() + " passes", place);
        }
        items.add(pass(this, m));
      }
      return Machine.checkSize(Parts.listOf(items), this);
    }
  }

  static final class Given extends Node {
    @Override
    Object run(Machine m) {
      for (int before = m.changes; ; m.undo(before)) {
        Object item = pass(this, m);
        if (test(1, m)) {
          return item;
        }
      }
    }
  }
}
