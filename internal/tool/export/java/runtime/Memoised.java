package luck;

import java.util.Arrays;

/** A node of which each actor may remember what depends only on its stats, and perhaps on a small counter. */
abstract class Memoised extends Node {
  /** How many values of a counter a memo has room for, from 0. */
  static final int COUNTERS = 1024;

  static final class Memo {
    long epoch;
    Object value;
    long steps;
  }

  abstract Object compute(Machine m);

  /** Returns what compute gives. With a counter below 0, nothing is remembered. */
  final Object recall(Machine m, int counter) {
    if (counter < 0 || m.forced != null) {
      return compute(m);
    }
    Memo[] known = m.memos[memo];
    Memo found = known != null && counter < known.length ? known[counter] : null;
    if (found == null || found.epoch != m.epoch) {
      return remember(m, counter);
    }
    m.step(found.steps, this);
    return found.value;
  }

  private Object remember(Machine m, int counter) {
    Memo fresh = new Memo();
    long before = m.steps;
    fresh.value = compute(m);
    fresh.epoch = m.epoch;
    fresh.steps = m.steps - before;
    Memo[] known = m.memos[memo] == null ? new Memo[1] : m.memos[memo];
    m.memos[memo] = counter < known.length ? known : Arrays.copyOf(known, 2 * counter);
    m.memos[memo][counter] = fresh;
    return fresh.value;
  }
}
