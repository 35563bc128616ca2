package luck;

import static luck.Spelling.brief;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The forms that draw. */
final class RandomForms {
  private RandomForms() {}

  static final class Dice extends Node {
    @Override
    Object run(Machine m) {
      Num wanted = number(0, m);
      Num sides = number(1, m);
      int count = operands[0].atMost(wanted, Values.MAX_STEPS + 1);
      if (!sides.isWhole() || sides.sign() <= 0) {
        throw operands[1].failure("a die cannot have " + brief(sides) + " sides");
      }
      m.step(count, this);
      Num total = wanted;
      for (int i = 0; i < count; i++) {
        total = m.number(total.add(m.chooser.below(sides)), this);
      }
      return total;
    }
  }

  static final class Between extends Node {
    @Override
    Object run(Machine m) {
      Num lo = number(0, m);
      Num hi = number(1, m);
      if (!lo.isWhole() || !hi.isWhole() || hi.less(lo)) {
        throw failure("between needs whole ends, the lower first, but has " + brief(lo) + " and " + brief(hi));
      }
      m.step(1, this);
      return m.number(lo.add(m.chooser.below(hi.sub(lo).add(Num.ONE))), this);
    }
  }

  static final class Chance extends Node {
    @Override
    Object run(Machine m) {
      boolean won = m.chooser.chance(number(0, m));
      m.step(1, this);
      return won;
    }
  }

  /** A form that draws by weight. Actors remember its urn if the exporter has marked it as steady. */
  abstract static class Weighted extends Memoised {
    final Urn urn(Machine m) {
      return (Urn) recall(m, target == 1 ? 0 : -1);
    }

    final Urn weigh(Machine m, boolean hasFallback) {
      Object[] items = operator == Operator.PICK_ARM ? null : parts(0, m).items;
      Num[] weights = new Num[items == null ? slot : items.length];
      m.spend(items == null ? 0 : (long) items.length * operands[1].size, this);
      for (int i = 0; i < weights.length; i++) {
        if (items != null) {
          m.bind(slot, items[i]);
        }
        int from = items == null ? i : 1;
        weights[i] = number(from, m);
        if (weights[i].sign() < 0) {
          throw operands[from].failure("this weight is " + brief(weights[i]) + ", and cannot be negative");
        }
      }
      return new Urn(items, weights, hasFallback);
    }
  }

  static final class Pick extends Weighted {
    @Override
    Object compute(Machine m) {
      boolean hasFallback = operands.length > (operator == Operator.PICK_ARM ? 2 * slot : 2);
      Urn urn = weigh(m, hasFallback);
      if (hasFallback && urn.isOverfull()) {
        throw failure("the probabilities add up to more than 100%");
      }
      if (!hasFallback && urn.left == 0) {
        throw failure("there is nothing to pick: the list is empty, or all its weights are 0");
      }
      return urn;
    }

    @Override
    Object run(Machine m) {
      Urn urn = urn(m);
      int chosen = m.chooser.pick(urn);
      m.step(1, this);
      if (urn.items == null || chosen == urn.items.length) {
        return operands[urn.items == null ? slot + chosen : 2].run(m);
      }
      // Beside an otherwise of another type, an item's rows become keys.
      return operands[0].type.item == type ? urn.items[chosen] : type.fit(urn.items[chosen]);
    }
  }

  static final class Take extends Weighted {
    @Override
    Object compute(Machine m) {
      return weigh(m, false);
    }

    @Override
    Object run(Machine m) {
      Urn urn = urn(m).copy();
      int count = operands[2].atMost(number(2, m), urn.items.length);
      int[] alike = alike(urn.items, m);
      List<Object> taken = new ArrayList<>();
      while (taken.size() < count && urn.left > 0) {
        int chosen = m.chooser.pick(urn);
        int gone = chosen;
        do {
          urn.remove(gone);
          gone = alike[gone];
        } while (gone != chosen);
        taken.add(urn.items[chosen]);
        m.step(1, this);
      }
      return Parts.listOf(taken);
    }

    /** Links the items of each key in a ring: it returns the position of the next for each. */
    private int[] alike(Object[] items, Machine m) {
      boolean hasKeys = operator == Operator.TAKE_DISTINCT;
      m.spend((long) items.length * (hasKeys ? operands[3].size : 1), this);
      int[] next = new int[items.length];
      Map<Object, Integer> latest = new HashMap<>();
      for (int i = 0; i < items.length; i++) {
        m.bind(slot, items[i]);
        Integer earlier = hasKeys ? latest.put(operands[3].run(m), i) : null;
        next[i] = earlier == null ? i : next[earlier];
        if (earlier != null) {
          next[earlier] = i;
        }
      }
      return next;
    }
  }

  static final class Draw extends Node {
    @Override
    Object run(Machine m) {
      Program.Bag bag = m.program.bags.get(target);
      Object forced = m.takeForced(bag);
      if (forced != null) {
        return forced;
      }
      m.spend(16 + bag.items.length / 16, this);
      long[] drawn = m.cells[bag.cell] == null ? new long[bag.items.length] : ((long[]) m.cells[bag.cell]).clone();
      long left = bag.total;
      for (long count : drawn) {
        left -= count;
      }
      int item = 0;
      for (long position = m.chooser.below(Num.of(left)).top().longValue(); position >= bag.copies[item] - drawn[item]; item++) {
        position -= bag.copies[item] - drawn[item];
      }
      drawn[item]++;
      m.write(bag.cell, left > 1 ? drawn : null);
      m.step(1, this);
      return bag.items[item];
    }
  }
}
