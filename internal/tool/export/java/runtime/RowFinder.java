package luck;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Follows the rows of numbered tables to their present numbers. */
final class RowFinder {
  /** Stands for a row that is gone. It is the key of none. */
  private static final Num GONE = Num.ZERO;

  private final Notes notes;
  /** The rows of each table with each half of a fingerprint. */
  private final Map<Program.Table, Map<String, List<Integer>>> indexes = new HashMap<>();

  RowFinder(Notes notes) {
    this.notes = notes;
  }

  /** Returns the half of a fingerprint that survives an everyday edit. */
  static String rough(String print) {
    return print.substring(0, 8);
  }

  /** Returns the half that survives only moving, with the dot before it. */
  private static String exact(String print) {
    return print.substring(8);
  }

  /** Returns a saved value as it reads in the pack's tables now. */
  Object follow(Program.Declaration owner, Object value, Type type, Iterator<String> prints) {
    if (type.table != null && type.table.prints != null && value instanceof Num) {
      return renumber(owner, (Num) value, type.table, prints.hasNext() ? prints.next() : null);
    }
    if (!type.hasFormOf(value)) {
      return value;
    }
    Object[] parts = ((Parts) value).items.clone();
    for (int i = 0; i < parts.length; i++) {
      parts[i] = follow(owner, parts[i], type.ofPart(i), prints);
    }
    return new Parts(((Parts) value).shape, parts);
  }

  private Num renumber(Program.Declaration owner, Num number, Program.Table table, String print) {
    Row was = table.byKey.get(number);
    if (print == null) {
      if (was != null) {
        note(owner, "was saved by row number alone, so it has other rows of table " + table.name + " if they have moved since");
      }
      return number;
    }
    List<Integer> found = Groups.get(indexOf(table), indexOf(table).containsKey(exact(print)) ? exact(print) : rough(print));
    if (found.size() == 1) {
      if (was == null || found.get(0) != was.index) {
        note(owner, "had row " + number + " of table " + table.name + ", and follows it to row " + (found.get(0) + 1));
      }
      return Num.of(found.get(0) + 1);
    }
    if (was == null || !rough(table.prints[was.index]).equals(rough(print))) {
      return GONE;
    }
    note(owner, "keeps row " + number + " of table " + table.name + ", which has been edited or has changed places with one like it");
    return number;
  }

  private void note(Program.Declaration owner, String what) {
    notes.addOnce("clamped", owner.savedName, owner.kind + " " + owner.name + " " + what);
  }

  private Map<String, List<Integer>> indexOf(Program.Table table) {
    if (!indexes.containsKey(table)) {
      Map<String, List<Integer>> index = new HashMap<>();
      for (int row = 0; row < table.prints.length; row++) {
        Groups.add(index, rough(table.prints[row]), row);
        Groups.add(index, exact(table.prints[row]), row);
      }
      indexes.put(table, index);
    }
    return indexes.get(table);
  }
}
