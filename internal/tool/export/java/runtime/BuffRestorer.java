package luck;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import luck.Program.Trigger;

/**
 * A save names a trigger by its position among those on its event. An edit can give that name to another, so this pairs
 * the saved triggers of one copy with the pack's, and gives up where it cannot be sure.
 */
final class BuffRestorer {
  /** The save has them by name, where e/10 comes before e/2. */
  private static final Comparator<SaveFile.Trigger> BY_POSITION =
      new Comparator<SaveFile.Trigger>() {
        @Override
        public int compare(SaveFile.Trigger a, SaveFile.Trigger b) {
          int longer = Values.byteLength(a.key) - Values.byteLength(b.key);
          return longer == 0 ? Values.order(a.key, b.key) : longer;
        }
      };

  private final Holder actor;
  private final Held held;
  private final Notes notes;
  private final Map<Trigger, SaveFile.Trigger> pairs = new HashMap<>();

  BuffRestorer(Holder actor, Held held, Notes notes) {
    this.actor = actor;
    this.held = held;
    this.notes = notes;
  }

  void restore(List<SaveFile.Trigger> saved) {
    Collections.sort(saved, BY_POSITION);
    pair(saved);
    for (Held.Memory memory : held.memories) {
      if (pairs.containsKey(memory.trigger)) {
        fill(memory, pairs.get(memory.trigger));
      }
    }
    for (SaveFile.Trigger old : saved) {
      if (!pairs.containsValue(old)) {
        note("dropped", old.key, "is gone, or cannot be told from another, so its count, timer and buff are dropped");
      }
    }
    for (Trigger trigger : held.source.triggers) {
      if (!pairs.containsKey(trigger)) {
        note("new", trigger.key, "starts fresh");
      }
    }
  }

  private void note(String kind, String key, String what) {
    notes.add(kind, held.source.savedName, "the trigger " + key + " of source " + held.source.name + " " + what);
  }

  private void pair(List<SaveFile.Trigger> saved) {
    Map<String, List<SaveFile.Trigger>> were = new HashMap<>();
    Map<String, List<Trigger>> are = new HashMap<>();
    for (SaveFile.Trigger old : saved) {
      Groups.add(were, old.key.split("/", 2)[0], old);
    }
    for (Trigger trigger : held.source.triggers) {
      Groups.add(are, trigger.key.split("/", 2)[0], trigger);
    }
    for (Map.Entry<String, List<SaveFile.Trigger>> event : were.entrySet()) {
      boolean hasPrints = true;
      for (SaveFile.Trigger old : event.getValue()) {
        hasPrints &= old.print != null;
      }
      if (hasPrints) {
        pairByPrint(event.getValue(), Groups.get(are, event.getKey()));
      } else {
        pairByPosition(event.getValue(), Groups.get(are, event.getKey()));
      }
    }
  }

  /** Pairs those that are unchanged, and then those that alone change the same stats. */
  private void pairByPrint(List<SaveFile.Trigger> saved, List<Trigger> triggers) {
    Map<String, List<Trigger>> unclaimed = new HashMap<>();
    for (Trigger trigger : triggers) {
      Groups.add(unclaimed, trigger.print, trigger);
    }
    Map<String, List<SaveFile.Trigger>> edited = new HashMap<>();
    for (SaveFile.Trigger old : saved) {
      if (Groups.get(unclaimed, old.print).isEmpty()) {
        Groups.add(edited, RowFinder.rough(old.print), old);
      } else {
        pairs.put(unclaimed.get(old.print).remove(0), old);
      }
    }
    Map<String, List<Trigger>> alike = new HashMap<>();
    for (Trigger trigger : triggers) {
      if (!pairs.containsKey(trigger)) {
        Groups.add(alike, RowFinder.rough(trigger.print), trigger);
      }
    }
    for (Map.Entry<String, List<SaveFile.Trigger>> old : edited.entrySet()) {
      if (old.getValue().size() == 1 && Groups.get(alike, old.getKey()).size() == 1) {
        pairs.put(alike.get(old.getKey()).get(0), old.getValue().get(0));
      }
    }
  }

  /** Goes by all that a save without fingerprints tells: how many there were, which were after triggers, and their stacks. */
  private void pairByPosition(List<SaveFile.Trigger> saved, List<Trigger> triggers) {
    Map<Boolean, List<SaveFile.Trigger>> were = new HashMap<>();
    Map<Boolean, List<Trigger>> are = new HashMap<>();
    for (SaveFile.Trigger old : saved) {
      Groups.add(were, old.wait != 0, old);
    }
    for (Trigger trigger : triggers) {
      Groups.add(are, trigger.isAfter(), trigger);
    }
    if (saved.size() == triggers.size() && Groups.get(were, true).size() != Groups.get(are, true).size()) {
      pairInOrder(saved, triggers); // an on became an after, or the reverse
    } else {
      pairInOrder(Groups.get(were, true), Groups.get(are, true));
      pairInOrder(Groups.get(were, false), Groups.get(are, false));
    }
  }

  /** Pairs nothing if there is any sign that the order has changed. */
  private void pairInOrder(List<SaveFile.Trigger> saved, List<Trigger> triggers) {
    boolean agree = saved.size() == triggers.size();
    for (int i = 0; agree && saved.size() > 1 && i < saved.size(); i++) {
      agree = couldLeave(triggers.get(i), saved.get(i));
    }
    for (int i = 0; agree && i < saved.size(); i++) {
      pairs.put(triggers.get(i), saved.get(i));
    }
  }

  private static long most(long[] numbers) {
    long most = 0;
    for (long each : numbers) {
      most = Math.max(most, each);
    }
    return most;
  }

  private static boolean couldLeave(Trigger trigger, SaveFile.Trigger old) {
    int timed = Held.without(Held.NO_TIMER, old.stacks).length;
    boolean timersFit = trigger.duration == null ? timed == 0 : timed == old.stacks.length && most(old.stacks) <= trigger.longest;
    return timersFit && old.stacks.length <= most(trigger.stacks) && (!trigger.isAfter() || old.wait <= most(trigger.wait));
  }

  private void fill(Held.Memory memory, SaveFile.Trigger old) {
    Trigger trigger = memory.trigger;
    long room = Program.atRank(trigger.stacks, held.rank);
    if (!trigger.isAfter() && held.weigh(trigger.changes) > 0) {
      room = Math.min(room, (Holder.MAX_WEIGHT - actor.weight()) / held.weigh(trigger.changes));
    }
    memory.events = trigger.isAfter() ? 0 : old.events;
    memory.wait = fitWait(trigger, old);
    memory.stacks = trigger.duration == null ? old.stacks : fitTimers(trigger, old);
    if (memory.stacks.length > room) {
      note("clamped", trigger.key, "had " + memory.stacks.length + " stacks, and now keeps the newest " + room);
      memory.keepNewest(room);
    }
  }

  /** A wait of 0 marks an on trigger. One that was cooling down has a fingerprint, which tells its kind. */
  private long fitWait(Trigger trigger, SaveFile.Trigger old) {
    long[] waits = trigger.isAfter() ? trigger.wait : trigger.cooldown;
    if (!trigger.isAfter() && old.wait <= 0) {
      return Held.NO_TIMER;
    }
    if (!trigger.isAfter() && (waits.length == 0 || old.print == null)) {
      note("dropped", trigger.key, "no longer waits, so its wait is dropped");
      return Held.NO_TIMER;
    }
    if (old.wait == 0) {
      note("new", trigger.key, "now waits, and starts waiting afresh");
    } else if (old.wait > most(waits)) {
      note("clamped", trigger.key, "now has less time to wait");
    } else {
      return old.wait;
    }
    return Program.atRank(waits, held.rank);
  }

  /** Keeps stacks from outlasting their trigger's duration. */
  private long[] fitTimers(Trigger trigger, SaveFile.Trigger old) {
    long[] stacks = Held.without(Held.NO_TIMER, old.stacks);
    if (stacks.length < old.stacks.length) {
      note("dropped", trigger.key, "now has a duration, so its endless buff is dropped");
    }
    if (stacks.length > 0 && trigger.longest == Long.MAX_VALUE && old.print != null && !old.print.equals(trigger.print)) {
      note("dropped", trigger.key, "has been edited, and its duration has no limit to hold its buff to, so that is dropped");
      return new long[0];
    }
    if (most(stacks) > trigger.longest) {
      note("clamped", trigger.key, "now has a shorter duration, to which its buff is cut");
      for (int i = 0; i < stacks.length; i++) {
        stacks[i] = Math.min(stacks[i], trigger.lasts.length > 0 ? Program.atRank(trigger.lasts, held.rank) : trigger.longest);
      }
    }
    return Held.without(0, stacks);
  }
}
