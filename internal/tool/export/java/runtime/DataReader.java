package luck;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import luck.Program.Declaration;
import luck.Program.Variable;

/** Reads what luck export writes. The order of the fields below is that of the format. */
final class DataReader {
  private static final String VERSION = "1";

  private final Program program = new Program();
  private final StringTokenizer tokens;
  private final List<Program.Event> events = new ArrayList<>();
  private String[] files;
  private String[] operators;
  private Program.Table[] tables;
  private Shape[] shapes;
  private Type[] types;

  private DataReader(String body) {
    tokens = new StringTokenizer(body);
  }

  static Program read(String data) {
    StringTokenizer words = new StringTokenizer(data, " \t\r\n\ufeff");
    if (words.countTokens() < 3 || !words.nextToken().equals("luck-program")) {
      throw LuckException.failure("this is not what luck export --data writes");
    }
    String version = words.nextToken();
    if (!version.equals(VERSION)) {
      throw LuckException.failure(
          "this data has version " + version + ", and this runtime reads only " + VERSION + ": export both with one release");
    }
    String sum = words.nextToken();
    StringBuilder body = new StringBuilder();
    while (words.hasMoreTokens()) {
      body.append(body.length() > 0 ? " " : "").append(words.nextToken());
    }
    if (!sum.equals(SaveWriter.checksum(body.toString()))) {
      throw LuckException.failure("this data is damaged: its checksum does not match");
    }
    DataReader reader = new DataReader(body.toString());
    reader.readPools();
    reader.readDeclarations();
    return reader.program;
  }

  static String decodeText(String token) {
    StringBuilder text = new StringBuilder();
    for (int at = 1; at < token.length(); at += token.charAt(at) == '%' ? 5 : 1) {
      char c = token.charAt(at);
      if (c == '%') {
        text.append((char) Integer.parseInt(token.substring(at + 1, at + 5), 16));
      } else {
        text.append(c == '~' ? ' ' : c);
      }
    }
    return text.toString();
  }

  private void readPools() {
    files = texts();
    program.streams = texts();
    program.streamHashes = new long[program.streams.length];
    for (int i = 0; i < program.streams.length; i++) {
      program.streamHashes[i] = Draws.hash(program.streams[i]);
    }
    tables = new Program.Table[integer()];
    for (int i = 0; i < tables.length; i++) {
      tables[i] = emptyTable();
    }
    operators = texts();
    shapes = new Shape[integer()];
    for (int i = 0; i < shapes.length; i++) {
      String[] names = texts();
      shapes[i] = new Shape(names, new int[names.length]);
      for (int j = 0; j < names.length; j++) {
        shapes[i].written[j] = integer();
      }
    }
    types = new Type[integer()];
    for (int i = 0; i < types.length; i++) {
      types[i] = newType();
    }
  }

  private void readDeclarations() {
    program.game = info(new Declaration(), "game");
    for (Program.Table table : tables) {
      fillTable(table);
    }
    for (int left = integer(); left > 0; left--) {
      program.stats.add(named(variable("stat", program.stats.size())));
    }
    for (int left = integer(); left > 0; left--) {
      Variable stat = program.stats.get(integer());
      stat.isLive = true;
      program.liveStats.add(stat);
    }
    for (int left = integer(); left > 0; left--) {
      program.states.add(state());
    }
    for (int left = integer(); left > 0; left--) {
      program.bags.add(bag());
    }
    for (int left = integer(); left > 0; left--) {
      program.rules.add(rule());
    }
    for (int left = integer(); left > 0; left--) {
      events.add(named(info(new Program.Event(), "event")));
    }
    for (int left = integer(); left > 0; left--) {
      program.sources.add(source());
    }
  }

  private String word() {
    if (!tokens.hasMoreTokens()) {
      throw LuckException.failure("this data is damaged: it ends too soon");
    }
    return tokens.nextToken();
  }

  private int integer() {
    return Integer.parseInt(word());
  }

  private boolean flag() {
    return integer() == 1;
  }

  private String text() {
    return decodeText(word());
  }

  private String[] texts() {
    String[] texts = new String[integer()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = text();
    }
    return texts;
  }

  private long[] longs(int count) {
    long[] longs = new long[count];
    for (int i = 0; i < count; i++) {
      longs[i] = Long.parseLong(word());
    }
    return longs;
  }

  private String place(String word) {
    int colon = word.indexOf(':');
    return files[Integer.parseInt(word.substring(0, colon))] + word.substring(colon);
  }

  private Type newType() {
    Type type = new Type();
    type.kind = Type.Kind.valueOf(word().toUpperCase(Locale.ROOT));
    if (type.kind == Type.Kind.ROW) {
      type.table = tables[integer()];
    } else if (type.kind == Type.Kind.LIST) {
      type.item = types[integer()];
    } else if (type.kind == Type.Kind.RECORD) {
      type.shape = shapes[integer()];
      type.fields = new Type[type.shape.names.length];
      for (int i = 0; i < type.fields.length; i++) {
        type.fields[i] = types[integer()];
      }
    }
    return type;
  }

  private Object[] values(int count) {
    Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = value();
    }
    return values;
  }

  private Object value() {
    String word = word();
    switch (word) {
      case "none":
        return null;
      case "true":
      case "false":
        return Boolean.valueOf(word);
      case "row":
        return tables[integer()].rows.items[integer()];
      case "table":
        return tables[integer()].rows;
      case "list":
        return new Parts(null, values(integer()));
      case "record":
        Shape shape = shapes[integer()];
        return new Parts(shape, values(shape.names.length));
      default:
        if (word.startsWith("'")) {
          return decodeText(word);
        }
        String[] parts = (word + "/1").split("/");
        return Num.reduced(new BigInteger(parts[0]), new BigInteger(parts[1]));
    }
  }

  private <T extends Declaration> T info(T declaration, String kind) {
    declaration.kind = kind;
    declaration.name = text();
    declaration.doc = text();
    for (int left = integer(); left > 0; left--) {
      String key = text();
      Object value = value();
      if (!declaration.annotations.containsKey(key)) {
        declaration.annotations.put(key, value);
      }
    }
    Object was = declaration.annotations.get("was");
    declaration.savedName = was instanceof String && !was.equals("") ? (String) was : declaration.name;
    return declaration;
  }

  private <T extends Declaration> T named(T declaration) {
    // Interned, it is found at once by a typed method's literal.
    program.byName.put(declaration.name.intern(), declaration);
    return declaration;
  }

  /** Rows come before cells, since tables can refer to each other. */
  private Program.Table emptyTable() {
    Program.Table table = new Program.Table();
    Object[] rows = new Object[integer()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = new Row(table, i);
    }
    table.rows = new Parts(null, rows);
    return table;
  }

  private void fillTable(Program.Table table) {
    int length = named(info(table, "table")).rows.items.length;
    table.cells = new Object[integer()][];
    for (int i = 0; i < table.cells.length; i++) {
      table.columns.add(text());
      integer(); // the column's type
      table.cells[i] = values(length);
    }
    table.prints = flag() ? new String[length] : null;
    for (int i = 0; i < length; i++) {
      table.byKey.put(table.cells[0][i], (Row) table.rows.items[i]);
      if (table.prints != null) {
        table.prints[i] = word();
      }
    }
  }

  private Domain domain() {
    Domain domain = new Domain();
    if (flag()) {
      domain.lo = (Num) value();
      domain.hi = (Num) value();
      domain.step = (Num) value();
    }
    domain.items = flag() ? new HashSet<>(Arrays.asList(values(integer()))) : null;
    domain.each = flag() ? domain() : null;
    return domain;
  }

  private Variable variable(String kind, int index) {
    Variable variable = info(new Variable(), kind);
    variable.index = index;
    variable.type = types[integer()];
    variable.start = value();
    variable.domain = domain();
    return variable;
  }

  private Variable state() {
    Variable state = named(variable("state", program.cells.size()));
    state.per = flag() ? tables[integer()] : null;
    state.rows = state.per == null ? new Variable[] {state} : new Variable[state.per.rows.items.length];
    for (int i = 0; state.per != null && i < state.rows.length; i++) {
      Variable row = new Variable();
      row.kind = state.kind;
      row.name = state.name + Spelling.spell(Parts.list(state.per.rows.items[i]));
      row.savedName = state.savedName;
      row.index = state.index + i;
      row.type = state.type;
      row.start = value();
      row.domain = state.domain;
      row.rows = new Variable[] {row};
      state.rows[i] = row;
    }
    program.cells.addAll(Arrays.asList(state.rows));
    return state;
  }

  private Program.Bag bag() {
    Program.Bag bag = named(info(new Program.Bag(), "bag"));
    bag.cell = program.cells.size() + program.bags.size();
    bag.items = values(integer());
    bag.copies = longs(bag.items.length);
    for (long copies : bag.copies) {
      bag.total += copies;
    }
    bag.stream = integer();
    bag.query = query();
    return bag;
  }

  private Program.Rollable rule() {
    Program.Rollable rule = named(info(new Program.Rollable(), "rule"));
    rule.params = new Variable[integer()];
    for (int i = 0; i < rule.params.length; i++) {
      rule.params[i] = variable("parameter", i);
    }
    rule.stream = integer();
    rule.query = query();
    return rule;
  }

  private Program.Source source() {
    Program.Source source = named(info(new Program.Source(), "source"));
    source.index = program.sources.size();
    source.ranks = integer();
    source.copies = integer();
    source.changes = changes();
    source.triggers = new Program.Trigger[integer()];
    for (int i = 0; i < source.triggers.length; i++) {
      source.triggers[i] = trigger();
    }
    return source;
  }

  private Program.Change[] changes() {
    Program.Change[] changes = new Program.Change[integer()];
    for (int i = 0; i < changes.length; i++) {
      Program.Change change = new Program.Change();
      String at = word();
      change.place = place(at);
      change.position = Long.parseLong(at.split(":")[1]) << 32 | Long.parseLong(at.split(":")[2]);
      change.stat = integer();
      change.multiplies = flag();
      change.amounts = values(integer());
      change.live = flag() ? query() : null;
      changes[i] = change;
    }
    return changes;
  }

  private Program.Trigger trigger() {
    Program.Trigger trigger = new Program.Trigger();
    word(); // its place
    trigger.key = text();
    trigger.stream = integer();
    trigger.event = events.get(integer());
    int until = integer();
    trigger.until = until < 0 ? null : events.get(until);
    trigger.wait = longs(integer());
    trigger.cooldown = longs(integer());
    trigger.lasts = longs(integer());
    trigger.every = longs(integer());
    trigger.stacks = longs(integer());
    trigger.condition = flag() ? query() : null;
    trigger.duration = flag() ? query() : null;
    trigger.longest = trigger.duration == null ? 0 : Long.parseLong(word());
    trigger.print = word();
    trigger.changes = changes();
    return trigger;
  }

  private Program.Query query() {
    Program.Query query = new Program.Query();
    query.slots = integer();
    query.readsStats = flag();
    query.body = node();
    return query;
  }

  private Node node() {
    Operator operator = Operator.named(operators[integer()]);
    Node node = Compiler.nodeFor(operator);
    node.operator = operator;
    node.place = place(word());
    node.type = types[integer()];
    node.slot = integer();
    node.target = integer();
    node.operands = new Node[integer()];
    for (int i = 0; i < node.operands.length; i++) {
      node.operands[i] = node();
      node.size += node.operands[i].size;
    }
    if (node instanceof Operators.Constant) {
      ((Operators.Constant) node).value = value();
    } else if (node instanceof Memoised) {
      node.memo = program.memos++;
    }
    return node;
  }
}
