package luck;

import static luck.Spelling.brief;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import luck.Program.Variable;
import luck.SaveFile.Fact;

/** Fits a save to a pack that may have been edited since. */
final class Restorer {
  final Holder actor;
  final Notes notes = new Notes();

  private final Program program;
  private final Object[] cells;
  private final RowFinder rows = new RowFinder(notes);
  private final Map<String, Program.Declaration> declarations = new HashMap<>();
  private final Set<Variable> met = new HashSet<>();
  private int itemsLost;

  Restorer(Program program, SaveFile saved) {
    this.program = program;
    actor = new Holder(new Machine(program, saved.seed));
    cells = actor.machine.cells;
    for (Program.Declaration each : program.byName.values()) {
      declarations.put(each.kind + " " + each.savedName, each);
    }
    if (!saved.game.equals(program.game.name)) {
      notes.add("game", saved.game, "the save is from the game " + brief(saved.game) + ", and this pack is " + brief(program.game.name));
    }
    restoreVariables(saved);
    for (int i = 0; i < program.streams.length; i++) {
      Long count = saved.rolls.remove(program.streams[i]);
      actor.machine.rolls[i] = count == null ? 0 : count;
    }
    actor.machine.strayRolls = saved.rolls; // a rule that comes back must not roll the same again
    restoreBags(saved.drawn);
    for (SaveFile.Source source : saved.sources.values()) {
      restoreSource(source);
    }
    settle();
  }

  private void restoreVariables(SaveFile saved) {
    for (Fact old : saved.vars) {
      Variable variable = (Variable) declarations.get(old.kind + " " + old.name);
      if (variable != null && variable.per == null) {
        restoreValue(variable, old.value, old.prints);
      } else {
        notes.add("dropped", old.name, "the pack has no " + old.kind + " " + old.name + " with one value, so that is dropped");
      }
    }
    for (Fact old : saved.rows) {
      restoreRow((Variable) declarations.get("state " + old.name), old);
    }
    for (Variable state : program.states) {
      for (Variable fresh : met.contains(state) ? state.rows : new Variable[] {state}) {
        if (!met.contains(fresh)) {
          notes.add("new", state.savedName, "state " + fresh.name + " is new, and starts at its default");
        }
      }
    }
  }

  private void restoreRow(Variable state, Fact old) {
    if (state == null || state.per == null) {
      notes.addOnce("dropped", old.name, "the pack has no state " + old.name + " for each row, so its values are dropped");
      return;
    }
    met.add(state);
    Object[] pair = ((Parts) old.value).items;
    Type type = new Type();
    type.kind = Type.Kind.ROW;
    type.table = state.per;
    int keyPrints = state.per.prints == null ? 0 : Math.min(1, old.prints.size());
    Row row = (Row) type.fit(rows.follow(state, pair[0], type, old.prints.subList(0, keyPrints).iterator()));
    if (row == null || met.contains(state.rows[row.index])) {
      notes.add("dropped", old.name, "table " + state.per.name + " no longer has the row " + brief(pair[0]) + ", so its value is dropped");
    } else {
      restoreValue(state.rows[row.index], pair[1], old.prints.subList(keyPrints, old.prints.size()));
    }
  }

  private void restoreValue(Variable variable, Object old, List<String> prints) {
    String what = variable.kind + " " + variable.name;
    met.add(variable);
    Object was = rows.follow(variable, old, variable.type, prints.iterator());
    if (variable.domain.each != null && Parts.isList(was)) {
      itemsLost = 0;
      was = allowedItems((Parts) was, variable.type.item, variable.domain.each);
      if (itemsLost > 0) {
        notes.add("dropped", variable.savedName, what + " loses " + itemsLost + " that it can no longer hold");
      }
    }
    Object value = was instanceof Num && variable.domain.isRange() ? nearestAllowed(variable.domain, (Num) was) : was;
    try {
      Calls.set(actor, variable, value);
    } catch (LuckException failure) {
      notes.add("dropped", variable.savedName, what + " cannot be what was " + brief(old) + ", so it is back at its default");
      return;
    }
    if (!value.equals(was)) {
      notes.add("clamped", variable.savedName, what + " was " + brief(was) + ", and is now " + brief(value) + " to fit its limits");
    }
  }

  /** Returns a list without the items, at any depth, that their limits refuse. */
  private Parts allowedItems(Parts list, Type type, Domain domain) {
    List<Object> kept = new ArrayList<>();
    for (Object item : list.items) {
      Object fitted = type.fit(domain.each != null && Parts.isList(item) ? allowedItems((Parts) item, type.item, domain.each) : item);
      if (fitted != null && domain.allows(fitted)) {
        kept.add(fitted);
      } else {
        itemsLost++;
      }
    }
    return Parts.listOf(kept);
  }

  /** Moves a number within limits and onto a step. */
  private static Num nearestAllowed(Domain domain, Num value) {
    Num x = value.clamp(domain.lo, domain.hi);
    return domain.step.sign() == 0 ? x : x.sub(domain.lo).roundTo(domain.step).add(domain.lo);
  }

  private void restoreBags(List<Fact> drawn) {
    Map<Program.Bag, Map<Object, List<Integer>>> places = new HashMap<>();
    for (Program.Bag bag : program.bags) {
      places.put(bag, new HashMap<Object, List<Integer>>());
      for (int i = 0; i < bag.items.length; i++) {
        Groups.add(places.get(bag), bag.items[i], i);
      }
    }
    for (Fact old : drawn) {
      Program.Bag bag = (Program.Bag) declarations.get("bag " + old.name);
      Type type = bag == null ? null : bag.query.body.type;
      List<Integer> left = bag == null ? null : places.get(bag).get(type.fit(rows.follow(bag, old.value, type, old.prints.iterator())));
      if (left != null && !left.isEmpty()) {
        restoreDrawn(bag, left.remove(0), old);
      } else if (old.copies > 0) {
        notes.add("dropped", old.name, "the pack no longer has " + brief(old.value) + " in a bag " + old.name + ", so it is dropped");
      }
    }
    for (Program.Bag bag : program.bags) {
      if (Arrays.equals((long[]) cells[bag.cell], bag.copies)) {
        cells[bag.cell] = null;
        notes.add("clamped", bag.savedName, "all that bag " + bag.name + " now holds had been drawn, so it is full again");
      }
    }
  }

  private void restoreDrawn(Program.Bag bag, int item, Fact old) {
    if (old.copies > bag.copies[item]) {
      notes.add("clamped", old.name, "bag " + bag.name + " now has fewer of " + brief(old.value) + " than had been drawn");
    }
    if (cells[bag.cell] == null) {
      cells[bag.cell] = new long[bag.items.length];
    }
    ((long[]) cells[bag.cell])[item] = Math.min(old.copies, bag.copies[item]);
  }

  private void restoreSource(SaveFile.Source old) {
    Program.Source source = (Program.Source) declarations.get("source " + old.name);
    String what = "copy " + old.copy + " of source " + old.name;
    if (source == null || old.copy > source.copies) {
      notes.add("dropped", old.name, "the pack has no " + what + ", so that is dropped, with its buffs");
      return;
    }
    try {
      actor.setRank(source, Math.min(old.rank, source.ranks), old.copy);
    } catch (LuckException failure) {
      actor.setRank(source, 0, old.copy);
      notes.add("dropped", old.name, what + " is dropped: " + failure.getMessage());
      return;
    }
    if (source.ranks < old.rank) {
      notes.add("clamped", old.name, what + " was at rank " + old.rank + ", and is now at its top rank, " + source.ranks);
    }
    new BuffRestorer(actor, actor.find(source, old.copy), notes).restore(old.triggers);
  }

  /** Takes away whatever puts in force a live amount that fails, so that the rest can open. */
  private void settle() {
    while (true) {
      try {
        actor.pass(0);
        return;
      } catch (LuckException failure) {
        for (Held held : new ArrayList<>(actor.held)) {
          Totals.Term failed = actor.totals.latest;
          if (held.source == failed.held.source && held.rank == failed.held.rank && drop(held, failed.buff)) {
            String what = (failed.buff == null ? "copy " : "a buff of copy ") + held.copy + " of source " + held.source.name;
            notes.add("dropped", held.source.savedName, what + " is dropped, since an amount fails: " + failure.getMessage());
          }
        }
      }
    }
  }

  /** Drops a copy or, given a buff, the copy's own of that trigger. It reports whether there was any. */
  private boolean drop(Held held, Held.Memory like) {
    for (Held.Memory memory : held.memories) {
      if (like != null && memory.trigger == like.trigger && memory.stacks.length > 0) {
        memory.keepNewest(0);
        return true;
      }
    }
    return like == null && actor.held.remove(held);
  }
}
