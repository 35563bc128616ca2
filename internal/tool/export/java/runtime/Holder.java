package luck;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import luck.Program.Trigger;

/** What an actor holds: its bases, sources, buffs and timers. */
final class Holder {
  /** Bounds the digits that changes can put into an actor's totals. */
  static final int MAX_WEIGHT = 2 * Num.MAX_BITS;

  final Machine machine;
  final Totals totals;
  /** Those that the game has set, by stat. The rest are null. */
  final Object[] bases;
  /** In file order, and the copies of one source lowest first. */
  List<Held> held = new ArrayList<>();

  /** What it takes to undo one of the game's calls. */
  private final class Snapshot {
    private final List<Held> was = duplicate(held);
    private final Map<Program.Rollable, List<Object>> forced = machine.forced;
    private final long[] rolls = machine.rolls.clone();

    LuckException restore(LuckException failure) {
      held = was;
      machine.forced = forced;
      machine.rolls = rolls;
      totals.update(bases, held);
      return failure;
    }
  }

  Holder(Machine machine) {
    this.machine = machine;
    totals = new Totals(machine);
    bases = new Object[machine.program.stats.size()];
  }

  private static List<Held> duplicate(List<Held> all) {
    List<Held> twins = new ArrayList<>();
    for (Held each : all) {
      twins.add(each.duplicate());
    }
    return twins;
  }

  Holder copy() {
    Holder twin = new Holder(machine.copy());
    System.arraycopy(bases, 0, twin.bases, 0, bases.length);
    twin.held = duplicate(held);
    return twin;
  }

  void setBase(Program.Variable stat, Object value) {
    Object was = bases[stat.index];
    if (value.equals(was)) {
      return;
    }
    bases[stat.index] = value;
    try {
      totals.update(bases, held);
    } catch (LuckException failure) {
      bases[stat.index] = was;
      totals.update(bases, held);
      throw failure;
    }
  }

  /** Returns a copy of a source, or null if it is not held. */
  Held find(Program.Source source, int copy) {
    if (copy < 1 || copy > source.copies) {
      throw LuckException.failure("source " + source.name + " has no copy " + copy);
    }
    int at = Collections.binarySearch(held, new Held(source, copy, 1));
    return at < 0 ? null : held.get(at);
  }

  void equip(Program.Source source, int rank, int copy) {
    Snapshot before = new Snapshot();
    try {
      setRank(source, rank, copy);
      pass(0); // a wait of 0 is over at once
    } catch (LuckException failure) {
      throw before.restore(failure);
    }
  }

  /** Leaves the totals to its caller. */
  void setRank(Program.Source source, int rank, int copy) {
    Held found = find(source, copy);
    if (rank < 0 || rank > source.ranks) {
      throw LuckException.failure("source " + source.name + " has no rank " + rank);
    }
    if (rank == 0) {
      held.remove(found);
    } else if (found == null) {
      held.add(new Held(source, copy, rank));
      Collections.sort(held);
    } else {
      found.rank = rank;
      for (Held.Memory memory : found.memories) {
        memory.keepNewest(Program.atRank(memory.trigger.stacks, rank));
      }
    }
    checkWeight();
  }

  long weight() {
    long weight = 0;
    for (Held each : held) {
      weight += each.weight();
    }
    return weight;
  }

  private void checkWeight() {
    if (weight() > MAX_WEIGHT) {
      throw Totals.tooHeavy();
    }
  }

  void fire(Program.Event event) {
    Snapshot before = new Snapshot();
    try {
      for (Held each : held) {
        for (Held.Memory memory : each.memories) {
          memory.keepNewest(memory.trigger.until == event ? 0 : memory.stacks.length);
        }
      }
      for (int first = 0, end = 0; first < held.size(); first = end) {
        while (end < held.size() && held.get(end).source == held.get(first).source) {
          end++;
        }
        tellCopies(held.subList(first, end), event);
      }
      pass(0);
    } catch (LuckException failure) {
      throw before.restore(failure);
    }
  }

  /** Goes through one source's triggers in file order, and each one's copies lowest first. */
  private void tellCopies(List<Held> copies, Program.Event event) {
    Trigger[] triggers = copies.get(0).source.triggers;
    for (int i = 0; i < triggers.length; i++) {
      for (Held copy : triggers[i].event == event ? copies : Collections.<Held>emptyList()) {
        tell(copy, copy.memories[i]);
      }
    }
  }

  /** Gives a trigger its event. Its if and for are one roll. */
  private void tell(Held copy, Held.Memory memory) {
    Trigger trigger = memory.trigger;
    if (trigger.isAfter()) {
      memory.wait = Program.atRank(trigger.wait, copy.rank);
      return;
    }
    if (memory.wait != Held.NO_TIMER || ++memory.events % Program.atRank(trigger.every, copy.rank) != 0) {
      return;
    }
    machine.begin(trigger.stream);
    machine.rolls[trigger.stream]++;
    if (trigger.condition != null && !(Boolean) clause(trigger.condition, copy.rank)) {
      return;
    }
    if (trigger.cooldown.length > 0) {
      memory.wait = Program.atRank(trigger.cooldown, copy.rank);
    }
    memory.startStack(trigger.duration == null ? Held.NO_TIMER : nanoseconds((Num) clause(trigger.duration, copy.rank)));
    if (copy.weigh(trigger.changes) > 0) {
      checkWeight();
    }
  }

  private static long nanoseconds(Num seconds) {
    return seconds.mul(Num.of(1_000_000_000)).ceil().clamp(Num.ZERO, Num.of(Long.MAX_VALUE)).top().longValue();
  }

  private Object clause(Program.Query query, int rank) {
    if (query.readsStats) {
      totals.update(bases, held);
    }
    return machine.run(query, new Object[] {Num.of(rank)}, null);
  }

  void advance(long time) {
    if (time < soonest()) {
      countDown(time);
      return;
    }
    Snapshot before = new Snapshot();
    try {
      pass(time);
    } catch (LuckException failure) {
      throw before.restore(failure);
    }
  }

  /** Stops at each moment when a timer runs out. */
  void pass(long time) {
    long left = time;
    do {
      long step = Math.min(left, soonest());
      countDown(step);
      for (Held each : held) {
        for (Held.Memory memory : each.memories) {
          memory.meetTimers();
        }
      }
      totals.update(bases, held);
      left -= step;
    } while (left > 0);
  }

  private long soonest() {
    long least = Long.MAX_VALUE;
    for (Held each : held) {
      for (Held.Memory memory : each.memories) {
        least = Math.min(least, memory.soonest());
      }
    }
    return least;
  }

  private void countDown(long time) {
    for (Held each : held) {
      for (Held.Memory memory : each.memories) {
        memory.countDown(time);
      }
    }
  }
}
