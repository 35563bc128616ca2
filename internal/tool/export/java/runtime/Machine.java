package luck;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import luck.Program.Rollable;

/** What rules see of an actor, and the roll that is under way. */
final class Machine {
  static final long MAX_WORK = 50_000_000;

  final Program program;
  final long seed;
  /** The stats' totals, and then the ranks of sources. */
  final Object[] totals;
  /** The states, and then the bags. */
  final Object[] cells;
  /** Goes up whenever a total changes. */
  long epoch;

  final Memoised.Memo[][] memos;
  /** The results that rules and bags are to give next, or null. It is replaced, and never changed. */
  Map<Rollable, List<Object>> forced;
  /** The rolls made on each stream. */
  long[] rolls;
  /** Those of streams that the pack no longer has, by name. It is replaced, and never changed. */
  Map<String, Long> strayRolls;

  final Draws draws = new Draws();
  Chooser chooser = draws;
  /** The locals of each call under way. Those of the latest are from frame up to top. */
  Object[] stack = {};

  int frame;
  int top;
  int depth;
  long steps;
  long work;
  /** How many changes to cells the roll has made. */
  int changes;

  private final long key;
  private int[] changedCells = {};
  private Object[] oldValues = {};

  Machine(Program program, long seed) {
    this.program = program;
    this.seed = seed;
    key = Draws.key(seed);
    memos = new Memoised.Memo[program.memos][];
    rolls = new long[program.streams.length];
    totals = new Object[program.stats.size() + program.sources.size()];
    Arrays.fill(totals, Num.ZERO);
    for (Program.Variable stat : program.stats) {
      totals[stat.index] = stat.start;
    }
    cells = new Object[program.cells.size() + program.bags.size()];
    for (Program.Variable state : program.cells) {
      cells[state.index] = state.start;
    }
  }

  Machine copy() {
    Machine twin = new Machine(program, seed);
    System.arraycopy(totals, 0, twin.totals, 0, totals.length);
    System.arraycopy(cells, 0, twin.cells, 0, cells.length);
    twin.forced = forced;
    twin.rolls = rolls.clone();
    twin.strayRolls = strayRolls;
    return twin;
  }

  /** Moves the draws to the next roll of a stream. */
  void begin(int stream) {
    draws.begin(key + program.streamHashes[stream], rolls[stream]);
  }

  /** Evaluates a query, or takes a forced result for its rule, if it has one. If it fails, nothing has changed. */
  Object run(Program.Query query, Object[] args, Rollable rule) {
    Map<Rollable, List<Object>> forcedBefore = forced;
    frame = 0;
    top = 0;
    depth = rule == null ? 0 : 1;
    steps = 0;
    work = 0;
    changes = 0;
    reserve(query.slots);
    for (int i = 0; i < args.length; i++) {
      stack[i] = args[i];
    }
    try {
      Object result = takeForced(rule);
      return result == null ? query.body.run(this) : result;
    } catch (LuckException | StackOverflowError failure) {
      undo(0);
      forced = forcedBefore;
      throw failure instanceof LuckException ? (LuckException) failure : LuckException.refusal("this roll is too deep for its thread", "");
    }
  }

  void reserve(int slots) {
    top += slots;
    if (top > stack.length) {
      stack = Arrays.copyOf(stack, 2 * top);
    }
  }

  /** Sets a local. The value is evaluated first, since that may move the stack. */
  void bind(int slot, Object value) {
    stack[frame + slot] = value;
  }

  Object takeForced(Rollable rule) {
    List<Object> queue = forced == null ? null : forced.get(rule);
    if (queue == null) {
      return null;
    }
    force(rule, Arrays.asList(queue.subList(1, queue.size()).toArray()));
    return queue.get(0);
  }

  void force(Rollable rule, List<Object> queue) {
    Map<Rollable, List<Object>> next = new HashMap<>();
    if (forced != null) {
      next.putAll(forced);
    }
    next.put(rule, queue);
    if (queue.isEmpty()) {
      next.remove(rule);
    }
    forced = next.isEmpty() ? null : next;
  }

  void write(int cell, Object value) {
    if (changes == changedCells.length) {
      changedCells = Arrays.copyOf(changedCells, 2 * changes + 2);
      oldValues = Arrays.copyOf(oldValues, 2 * changes + 2);
    }
    work += 16;
    changedCells[changes] = cell;
    oldValues[changes++] = cells[cell];
    cells[cell] = value;
  }

  /** Takes back all but the first so many changes. */
  void undo(int keep) {
    while (changes > keep) {
      changes--;
      cells[changedCells[changes]] = oldValues[changes];
    }
  }

  /** Counts draws, calls and list items. */
  void step(long count, Node at) {
    steps += count;
    if (steps > Values.MAX_STEPS) {
      throw LuckException.refusal("this roll takes more than " + Values.MAX_STEPS + " steps (draws, calls and list items)", at.place);
    }
  }

  /** Counts other work, in operators on small numbers. */
  void spend(long units, Node at) {
    work += units;
    if (work > MAX_WORK) {
      throw LuckException.refusal("this is too much work for one roll", at.place);
    }
  }

  /** Charges for a result, and refuses it if it is too large. */
  Num number(Num x, Node at) {
    if (x.isLong()) {
      if (x.bits() > Num.MAX_BITS) {
        throw Num.tooLarge(at.place);
      }
      int words = x.bits() / 64;
      spend(x.isWhole() ? 16 + 2 * words + words * words / 256 : 32 + 16 * words + words * words / 8, at);
    }
    return x;
  }

  static int checkLength(Num length, Node at) {
    if (length.upTo(Values.MAX_ITEMS) < 0) {
      throw LuckException.refusal("this list would have more than " + Values.MAX_ITEMS + " items", at.place);
    }
    return (int) length.upTo(Values.MAX_ITEMS);
  }

  static Parts checkSize(Parts value, Node at) {
    if (value.size > Values.MAX_STEPS) {
      throw LuckException.refusal("this value has more than " + Values.MAX_STEPS + " parts", at.place);
    }
    return value;
  }
}
