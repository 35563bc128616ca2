package luck;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import luck.Program.Variable;

/** Works out an actor's totals from its bases and what it holds. */
final class Totals {
  /** The latest live amount to be evaluated, and so the one that failed. */
  Term latest;

  private final Machine machine;

  /** A change that is in force. */
  static final class Term implements Comparable<Term> {
    Program.Change change;
    Held held;
    /** It is null unless the change is a buff's. */
    Held.Memory buff;

    @Override
    public int compareTo(Term other) {
      int order = Long.compare(change.position, other.change.position);
      return order == 0 ? held.rank - other.held.rank : order;
    }
  }

  Totals(Machine machine) {
    this.machine = machine;
  }

  static LuckException tooHeavy() {
    return LuckException.refusal("this would make a stat's total need more than " + Num.MAX_BITS + " bits", "");
  }

  /** Works out the ranks and then the totals, each after those that its amounts read. A base that is not set is null. */
  void update(Object[] bases, List<Held> all) {
    int[] ranks = new int[machine.program.sources.size()];
    Map<Integer, List<Term>> terms = new HashMap<>();
    for (Held held : all) {
      ranks[held.source.index] = Math.max(ranks[held.source.index], held.rank);
      include(terms, held, null);
      for (Held.Memory memory : held.memories) {
        if (memory.stacks.length > 0) {
          include(terms, held, memory);
        }
      }
    }
    for (int i = 0; i < ranks.length; i++) {
      set(bases.length + i, Num.of(ranks[i]));
    }
    for (Variable stat : machine.program.stats) {
      if (!stat.isLive) {
        set(stat.index, total(stat, bases[stat.index], terms.get(stat.index)));
      }
    }
    for (Variable stat : machine.program.liveStats) {
      set(stat.index, total(stat, bases[stat.index], terms.get(stat.index)));
    }
  }

  private static void include(Map<Integer, List<Term>> terms, Held held, Held.Memory buff) {
    for (Program.Change change : buff == null ? held.source.changes : buff.trigger.changes) {
      Term term = new Term();
      term.change = change;
      term.held = held;
      term.buff = buff;
      Groups.add(terms, change.stat, term);
    }
  }

  private void set(int index, Object total) {
    if (!machine.totals[index].equals(total)) {
      machine.totals[index] = total;
      machine.epoch++;
    }
  }

  /** Returns (base + additions) * factors, within the stat's limits. */
  private Object total(Variable stat, Object set, List<Term> terms) {
    Object base = set == null ? stat.start : set;
    if (terms == null) {
      return base;
    }
    Collections.sort(terms);
    Num sum = (Num) base;
    Num product = Num.ONE;
    for (Term term : terms) {
      Num times = Num.of(term.buff == null ? 1 : term.buff.stacks.length);
      if (term.change.multiplies) {
        product = product.mul(amount(term).powWhole(times, term.change.place));
      } else {
        sum = sum.add(amount(term).mul(times));
      }
    }
    Num total = sum.mul(product);
    if (stat.isLive && total.bits() > Num.MAX_BITS) {
      throw tooHeavy();
    }
    return stat.domain.lo == null ? total : total.clamp(stat.domain.lo, stat.domain.hi);
  }

  private Num amount(Term term) {
    if (term.change.live == null) {
      return term.change.amountAt(term.held.rank);
    }
    latest = term;
    Map<Program.Rollable, List<Object>> forced = machine.forced;
    machine.forced = null; // forcing is for rolls
    try {
      return (Num) machine.run(term.change.live, new Object[] {Num.of(term.held.rank)}, null);
    } finally {
      machine.forced = forced;
    }
  }
}
