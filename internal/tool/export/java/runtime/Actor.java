package luck;

import java.util.ArrayList;
import java.util.List;

/**
 * One player, ship or monster: its stats, state, sources, timers and random streams. It belongs to one thread at a time.
 * A call that fails throws a {@link LuckException}, and changes nothing.
 *
 * <p>A call takes numbers, booleans, strings, lists, maps, rows, records and values. A double keeps 7 significant digits
 * and all whole ones; other numbers are not rounded.
 */
public abstract class Actor implements AutoCloseable {
  Holder inner;

  Actor(Holder inner) {
    this.inner = inner;
  }

  /** Returns the name of one row's state. */
  static String ofRow(String state, Object row) {
    return state + Spelling.spell(Parts.list(Convert.fromGame(row)));
  }

  /** Rolls a rule or bag. Arguments left out take their defaults. */
  public final Value roll(String rule, Object... args) {
    Machine m = inner.machine;
    return new Value(Calls.roll(m, m.program.rollable(rule), Convert.allFromGame(args)));
  }

  /** Gives what so many calls of roll would, up to 1,000,000. If one of them fails, none is made. */
  public final List<Value> rollMany(String rule, int times, Object... args) {
    if (times < 0) {
      throw LuckException.failure("a rule cannot be rolled " + times + " times");
    }
    if (times > Values.MAX_STEPS) {
      throw LuckException.refusal("one call makes at most " + Values.MAX_STEPS + " rolls", "");
    }
    Holder trial = inner.copy();
    Program.Rollable found = trial.machine.program.rollable(rule);
    Object[] given = Convert.allFromGame(args);
    List<Value> results = new ArrayList<>();
    while (results.size() < times) {
      results.add(new Value(Calls.roll(trial.machine, found, given)));
    }
    inner = trial;
    return results;
  }

  /** Queues the next results of a rule or bag, for tests. With none, it clears the queue. */
  public final void force(String rule, Object... results) {
    Calls.force(inner.machine, inner.machine.program.rollable(rule), Convert.allFromGame(results));
  }

  /** Returns the exact odds of a rule's next roll, by trying every choice. It refuses one that can go more than 100,000 ways. */
  public final Odds odds(String rule, Object... args) {
    Program.Rollable found = inner.machine.program.rollable(rule);
    return new Odds(Ways.outcomes(inner.machine, found, Calls.fillArguments(found, Convert.allFromGame(args))));
  }

  /** Sets a stat's base or a state's value. */
  public final void set(String stat, Object value) {
    Calls.set(inner, inner.machine.program.variable(stat), Convert.fromGame(value));
  }

  /** Returns a stat's total, with its sources and buffs, or a state's value. */
  public final Value get(String stat) {
    return new Value(Calls.get(inner.machine, inner.machine.program.variable(stat)));
  }

  /** Equips the first copy of a source, or changes its rank. Rank 0 removes it. */
  public final void equip(String source, int rank) {
    equip(source, rank, 1);
  }

  /** Equips a copy of a source, or changes its rank. Copies count from 1. */
  public final void equip(String source, int rank, int copy) {
    inner.equip(inner.machine.program.source(source), rank, copy);
  }

  /** Returns the rank of a copy of a source, or 0 if it is not held. */
  public final int rank(String source, int copy) {
    Held held = inner.find(inner.machine.program.source(source), copy);
    return held == null ? 0 : held.rank;
  }

  /** Makes an event happen. */
  public final void fire(String event) {
    inner.fire(inner.machine.program.event(event));
  }

  /** Lets time pass, in seconds and not milliseconds. */
  public final void advance(double seconds) {
    if (!(seconds >= 0 && seconds * 1e9 < Long.MAX_VALUE)) {
      throw LuckException.failure("time cannot advance by " + seconds + " seconds");
    }
    inner.advance(Math.round(seconds * 1e9));
  }

  /** Returns the live buffs. */
  public final List<Buff> buffs() {
    List<Buff> buffs = new ArrayList<>();
    for (Held held : inner.held) {
      for (int i = 0; i < held.memories.length; i++) {
        if (held.memories[i].stacks.length > 0) {
          buffs.add(new Buff(held, i));
        }
      }
    }
    return buffs;
  }

  /** Returns the whole actor as text, which any language can restore. */
  public final String save() {
    return SaveWriter.write(inner);
  }

  /** Returns an actor that will roll just what this one will. */
  @Override
  public abstract Actor clone();

  /** Does nothing. It is here for code that was written for the native binding. */
  @Override
  public final void close() {}
}
