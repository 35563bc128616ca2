package luck;

import java.util.Arrays;
import luck.Program.Trigger;

/** One copy of a source that an actor holds. */
final class Held implements Comparable<Held> {
  /** The time left of a stack without a duration, or of a wait that is over. */
  static final long NO_TIMER = -1;

  final Program.Source source;
  final int copy;
  int rank;
  /** One for each of its triggers. */
  final Memory[] memories;

  /** What one trigger of one copy remembers. Times are nanoseconds. */
  final class Memory {
    Trigger trigger;
    long events;
    /** Until an after trigger fires, or a cooldown is over. */
    long wait;
    /** The time left of each, oldest first. */
    long[] stacks = {};

    void keepNewest(long most) {
      stacks = Arrays.copyOfRange(stacks, (int) Math.max(0, stacks.length - most), stacks.length);
    }

    /** At the limit, a new stack replaces the oldest. */
    void startStack(long lasts) {
      if (lasts != 0) {
        stacks = Arrays.copyOf(stacks, stacks.length + 1);
        stacks[stacks.length - 1] = lasts;
        keepNewest(Program.atRank(trigger.stacks, rank));
      }
    }

    /** Returns the time until its last stack runs out, or NO_TIMER. */
    long left() {
      long longest = 0;
      for (long left : stacks) {
        if (left == NO_TIMER) {
          return NO_TIMER;
        }
        longest = Math.max(longest, left);
      }
      return longest;
    }

    long soonest() {
      long least = wait == NO_TIMER ? Long.MAX_VALUE : wait;
      for (long left : stacks) {
        least = left == NO_TIMER ? least : Math.min(least, left);
      }
      return least;
    }

    void countDown(long time) {
      wait -= wait == NO_TIMER ? 0 : time;
      for (int i = 0; i < stacks.length; i++) {
        stacks[i] -= stacks[i] == NO_TIMER ? 0 : time;
      }
    }

    /** Ends the stacks and the cooldown, or fires the after trigger, whose time is up. */
    void meetTimers() {
      stacks = without(0, stacks);
      if (wait == 0) {
        wait = NO_TIMER;
        if (trigger.isAfter()) {
          startStack(trigger.duration == null ? NO_TIMER : Program.atRank(trigger.lasts, rank));
        }
      }
    }
  }

  Held(Program.Source source, int copy, int rank) {
    this.source = source;
    this.copy = copy;
    this.rank = rank;
    memories = new Memory[source.triggers.length];
    for (int i = 0; i < memories.length; i++) {
      memories[i] = new Memory();
      memories[i].trigger = source.triggers[i];
      memories[i].wait = source.triggers[i].isAfter() ? Program.atRank(source.triggers[i].wait, rank) : NO_TIMER;
    }
  }

  static long[] without(long unwanted, long[] times) {
    long[] kept = new long[times.length];
    int count = 0;
    for (long time : times) {
      if (time != unwanted) {
        kept[count++] = time;
      }
    }
    return Arrays.copyOf(kept, count);
  }

  Held duplicate() {
    Held twin = new Held(source, copy, rank);
    for (int i = 0; i < memories.length; i++) {
      twin.memories[i].events = memories[i].events;
      twin.memories[i].wait = memories[i].wait;
      twin.memories[i].stacks = memories[i].stacks.clone();
    }
    return twin;
  }

  /** Returns the digits that some changes can put into totals, at this rank. */
  long weigh(Program.Change[] changes) {
    long weight = 0;
    for (Program.Change change : changes) {
      Num amount = change.live == null ? change.amountAt(rank) : Num.ZERO;
      weight += change.multiplies && amount.bits() > 1 || amount.bits() > 32 && !amount.isWhole() ? amount.bits() : 0;
    }
    return weight;
  }

  /** It counts an after trigger whether or not that has fired, so that time passing can never go over the limit. */
  long weight() {
    long weight = weigh(source.changes);
    for (Memory memory : memories) {
      weight += (memory.trigger.isAfter() ? 1 : memory.stacks.length) * weigh(memory.trigger.changes);
    }
    return weight;
  }

  @Override
  public int compareTo(Held other) {
    return source == other.source ? copy - other.copy : source.index - other.source.index;
  }
}
