package luck;

import static luck.Spelling.spell;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import luck.Program.Variable;

/** Writes a save. Each kind of line is sorted by name, so that equal actors have equal saves. */
final class SaveWriter {
  private final StringBuilder out = new StringBuilder();
  /** The lines of the present kind, by name. */
  private final Map<String, List<String>> section = new TreeMap<>(Values.ORDER);

  private SaveWriter() {}

  /** Returns the CRC-32 of a text, in hexadecimal. */
  static String checksum(String text) {
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(StandardCharsets.UTF_8));
    return Long.toHexString(crc.getValue() | 1L << 32).substring(1);
  }

  static String write(Holder actor) {
    SaveWriter writer = new SaveWriter();
    boolean hasRows = writer.writeVariables(actor);
    writer.writeRolls(actor.machine);
    for (Program.Bag bag : actor.machine.program.bags) {
      writer.addBag(bag, (long[]) actor.machine.cells[bag.cell]);
    }
    writer.endSection();
    for (Held held : actor.held) {
      writer.addSource(held);
    }
    writer.endSection();
    String head = "luck-save " + (hasRows ? 2 : 1) + "\ngame " + spell(actor.machine.program.game.name);
    String text = head + "\nseed " + Draws.unsigned(actor.machine.seed) + "\n" + writer.out;
    return text + "end " + checksum(text) + "\n";
  }

  private void endSection() {
    for (List<String> lines : section.values()) {
      for (String line : lines) {
        out.append(line).append('\n');
      }
    }
    section.clear();
  }

  /** Rows of numbered tables get their fingerprints, as a comment. */
  private static String written(Object value) {
    StringBuilder prints = new StringBuilder();
    appendPrints(prints, value);
    return spell(value) + prints;
  }

  private static void appendPrints(StringBuilder prints, Object value) {
    if (value instanceof Row && ((Row) value).table.prints != null) {
      prints.append(prints.length() == 0 ? '#' : ',').append(((Row) value).table.prints[((Row) value).index]);
    } else if (value instanceof Parts) {
      for (Object part : ((Parts) value).items) {
        appendPrints(prints, part);
      }
    }
  }

  /** Reports whether any state is per a table. */
  private boolean writeVariables(Holder actor) {
    for (Variable stat : actor.machine.program.stats) {
      if (actor.bases[stat.index] != null) {
        Groups.add(section, stat.savedName, "stat " + stat.savedName + " " + written(actor.bases[stat.index]));
      }
    }
    endSection();
    List<String> rows = new ArrayList<>();
    Object[] cells = actor.machine.cells;
    for (Variable state : actor.machine.program.states) {
      if (state.per == null) {
        Groups.add(section, state.savedName, "state " + state.savedName + " " + written(cells[state.index]));
        continue;
      }
      for (int i = 0; i < state.rows.length; i++) {
        rows.add("row " + state.savedName + " " + written(Parts.list(state.per.rows.items[i], cells[state.index + i])));
      }
    }
    endSection();
    for (String row : rows) {
      Groups.add(section, row, row);
    }
    endSection();
    return !rows.isEmpty();
  }

  private void writeRolls(Machine m) {
    Map<String, Long> counts = m.strayRolls == null ? new HashMap<String, Long>() : new HashMap<>(m.strayRolls);
    for (int i = 0; i < m.rolls.length; i++) {
      counts.put(m.program.streams[i], m.rolls[i]);
    }
    for (Map.Entry<String, Long> count : counts.entrySet()) {
      if (count.getValue() != 0) {
        Groups.add(section, count.getKey(), "rolls " + spell(count.getKey()) + " " + Draws.unsigned(count.getValue()));
      }
    }
    endSection();
  }

  /** An item that stands twice in a bag is told apart by order, so its earlier places get a line even for 0. */
  private void addBag(Program.Bag bag, long[] drawn) {
    Map<String, List<String>> pending = new HashMap<>();
    for (int i = 0; drawn != null && i < drawn.length; i++) {
      String item = written(bag.items[i]);
      Groups.add(pending, item, "bag " + bag.savedName + " " + item + " " + drawn[i]);
      if (drawn[i] > 0) {
        for (String line : pending.remove(item)) {
          Groups.add(section, bag.savedName, line);
        }
      }
    }
  }

  private static String timeLeft(long time) {
    return time == Held.NO_TIMER ? "-" : Long.toString(time);
  }

  private void addSource(Held held) {
    String copy = held.source.savedName + " " + held.copy;
    Groups.add(section, held.source.savedName, "source " + copy + " rank " + held.rank);
    Set<Program.Event> inDoubt = eventsInDoubt(held);
    Map<String, String> byKey = new TreeMap<>(Values.ORDER);
    for (Held.Memory memory : held.memories) {
      Program.Trigger trigger = memory.trigger;
      StringBuilder line = new StringBuilder("trigger " + copy + " " + spell(trigger.key));
      line.append(inDoubt.contains(trigger.event) ? "#" + trigger.print : "").append(" count ").append(Draws.unsigned(memory.events));
      line.append(" wait ").append(timeLeft(trigger.isAfter() ? memory.wait : Math.max(0, memory.wait))).append(" stacks");
      for (long left : memory.stacks) {
        line.append(' ').append(timeLeft(left));
      }
      byKey.put(trigger.key, line.toString());
    }
    section.get(held.source.savedName).addAll(byKey.values());
  }

  /** Returns the events whose triggers need fingerprints, since their lines alone could not show an edit. */
  private static Set<Program.Event> eventsInDoubt(Held held) {
    Set<Program.Event> inDoubt = new HashSet<>();
    Set<String> kinds = new HashSet<>();
    for (Held.Memory memory : held.memories) {
      Program.Trigger trigger = memory.trigger;
      boolean hasTwin = !kinds.add(trigger.event.name + " " + (trigger.isAfter() ? "after" : String.valueOf(trigger.duration != null)));
      boolean isCoolingDown = !trigger.isAfter() && memory.wait != Held.NO_TIMER;
      if (hasTwin || isCoolingDown || memory.stacks.length > 0 && trigger.longest == Long.MAX_VALUE) {
        inDoubt.add(trigger.event);
      }
    }
    return inDoubt;
  }
}
