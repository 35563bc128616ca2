package luck;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The checked program. Nothing changes it once it is read, so threads may share it. */
final class Program {
  Declaration game;
  final Map<String, Declaration> byName = new HashMap<>();
  String[] streams;
  long[] streamHashes;
  final List<Variable> stats = new ArrayList<>();
  /** Those with live amounts, each after those that it follows. */
  final List<Variable> liveStats = new ArrayList<>();

  final List<Variable> states = new ArrayList<>();
  /** The states by cell, so one for each row of those that are per a table. */
  final List<Variable> cells = new ArrayList<>();

  final List<Bag> bags = new ArrayList<>();
  final List<Rollable> rules = new ArrayList<>();
  final List<Source> sources = new ArrayList<>();
  /** How many nodes an actor may remember something of. */
  int memos;

  static class Declaration {
    String kind;
    String name;
    /** The name that saves use. */
    String savedName;

    String doc;
    Map<String, Object> annotations = new LinkedHashMap<>();
  }

  static final class Event extends Declaration {}

  static final class Table extends Declaration {
    Parts rows;
    final Map<Object, Row> byKey = new HashMap<>();
    final List<String> columns = new ArrayList<>();
    /** By column, and then by row. */
    Object[][] cells;
    /** The fingerprint of each row, if the table is numbered. */
    String[] prints;
  }

  static final class Variable extends Declaration {
    /** Its place among the stats, or its first cell. */
    int index;

    Type type;
    Object start;
    Domain domain;
    /** It is a stat that has live amounts. */
    boolean isLive;
    /** The table of a state with a value for each row, or null. */
    Table per;

    /** The state of each row, or else a state itself. It is null for a stat or a parameter. */
    Variable[] rows;

    /** Takes a value of the right type. */
    Object check(Object value, String place) {
      if (!domain.allows(value)) {
        throw refusal(value, place);
      }
      return value;
    }

    /** Returns a value from outside the pack as this would hold it. */
    Object accept(Object value) {
      Object fitted = type.fit(value);
      if (fitted == null) {
        throw refusal(value, "");
      }
      return check(fitted, "");
    }

    LuckException refusal(Object value, String place) {
      return LuckException.failure(kind + " " + name + " cannot be " + Spelling.brief(value), place);
    }
  }

  static final class Query {
    int slots;
    boolean readsStats;
    Node body;
  }

  /** A rule or a bag. */
  static class Rollable extends Declaration {
    Variable[] params = {};
    int stream;
    Query query;
  }

  static final class Bag extends Rollable {
    /** Its cell holds the copies drawn of each item, and is null if it is full. */
    int cell;

    Object[] items;
    long[] copies;
    long total;
  }

  static final class Change {
    String place;
    /** Where it stands in its file, which decides the error if several amounts fail. */
    long position;

    int stat;
    boolean multiplies;
    Object[] amounts;
    Query live;

    Num amountAt(int rank) {
      return (Num) amounts[Math.min(rank, amounts.length) - 1];
    }
  }

  /** Times are nanoseconds. A list by rank is empty if the clause is not there. */
  static final class Trigger {
    String key;
    int stream;
    Event event;
    Event until;
    long[] wait;
    long[] cooldown;
    long[] lasts;
    long[] every;
    long[] stacks;
    Query condition;
    Query duration;
    /** No stack with a duration can outlast this. */
    long longest;

    String print;
    Change[] changes;

    boolean isAfter() {
      return wait.length > 0;
    }
  }

  static final class Source extends Declaration {
    int index;
    int ranks;
    int copies;
    Change[] changes;
    Trigger[] triggers;
  }

  static long atRank(long[] byRank, int rank) {
    return byRank[Math.min(rank, byRank.length) - 1];
  }

  /** Returns a declaration, or throws if it is null since a name is not of that kind. */
  private static <T extends Declaration> T found(T declaration, String kind, String name) {
    if (declaration == null) {
      throw LuckException.failure("the pack has no " + kind + " called " + name);
    }
    return declaration;
  }

  Declaration declaration(String name) {
    return found(byName.get(name), "declaration", name);
  }

  Rollable rollable(String name) {
    Declaration named = byName.get(name);
    return found(named instanceof Rollable ? (Rollable) named : null, "rule or bag", name);
  }

  Source source(String name) {
    Declaration named = byName.get(name);
    return found(named instanceof Source ? (Source) named : null, "source", name);
  }

  Event event(String name) {
    Declaration named = byName.get(name);
    return found(named instanceof Event ? (Event) named : null, "event", name);
  }

  Table table(String name) {
    Declaration named = byName.get(name);
    return found(named instanceof Table ? (Table) named : null, "table", name);
  }

  /** Finds a stat, a state, or one row's state, written as owned.whip or owned["Iron Ore"]. */
  Variable variable(String name) {
    Declaration named = byName.get(name);
    if (named != null || name == null) {
      return found(named instanceof Variable ? (Variable) named : null, "stat or state", name);
    }
    String whole = name.split("[.\\[]", 2)[0];
    Declaration state = byName.get(whole);
    if (!(state instanceof Variable) || ((Variable) state).per == null) {
      throw LuckException.failure("the pack has no stat or state called " + name);
    }
    String rest = name.substring(whole.length());
    Object keys = rest.startsWith(".") ? Parts.list(rest.substring(1)) : Spelling.read(rest);
    Row row = Parts.isList(keys) && ((Parts) keys).items.length == 1 ? ((Variable) state).per.byKey.get(((Parts) keys).items[0]) : null;
    return found(row == null ? null : ((Variable) state).rows[row.index], "state", name);
  }
}
