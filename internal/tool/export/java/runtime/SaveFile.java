package luck;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A save as it was written, before any pack gives it meaning. */
final class SaveFile {
  private static final int NEWEST_FORMAT = 2;
  private static final int MAX_LENGTH = 64 << 20;

  String game;
  Long seed;
  /** The lines about stats and states, rows of states, and bags. */
  final List<Fact> vars = new ArrayList<>();

  final List<Fact> rows = new ArrayList<>();
  final List<Fact> drawn = new ArrayList<>();
  final Map<String, Long> rolls = new HashMap<>();
  final Map<String, Source> sources = new LinkedHashMap<>();

  /** A value with rows as their keys, and a fingerprint for each that is of a numbered table. */
  static final class Fact {
    String kind;
    String name;
    Object value;
    List<String> prints = new ArrayList<>();
    long copies;
  }

  static final class Trigger {
    String key;
    String print;
    long events;
    long wait;
    long[] stacks;
  }

  static final class Source {
    String name;
    int copy;
    int rank;
    final List<Trigger> triggers = new ArrayList<>();
  }

  SaveFile(String save) {
    if (save.length() > MAX_LENGTH) {
      throw LuckException.refusal("this is larger than 64 MB, so it is not read as a save", "");
    }
    // Git and editors may change line ends, or add a byte-order mark.
    String text = save.substring(save.startsWith("\ufeff") ? 1 : 0).replace("\r\n", "\n").trim();
    String[] lines = text.split("\n");
    int format = lines[0].matches("luck-save [0-9]{1,9}") ? Integer.parseInt(lines[0].split(" ")[1]) : 0;
    if (format < 1) {
      throw LuckException.failure("this is damaged, or is not a save: it does not start with luck-save and a version");
    }
    if (format > NEWEST_FORMAT) {
      throw LuckException.failure("this save has format " + format + ", and this release reads up to " + NEWEST_FORMAT);
    }
    String end = lines[lines.length - 1];
    if (!end.startsWith("end ")) {
      throw LuckException.failure("this save is truncated: its end line is missing");
    }
    if (!end.equals("end " + SaveWriter.checksum(text.substring(0, text.length() - end.length())))) {
      throw LuckException.failure("this save is damaged: its checksum does not match");
    }
    Set<String> subjects = new HashSet<>();
    for (int i = 1; i < lines.length - 1; i++) {
      String[] parts = split(lines[i], 2);
      String subject = readLine(parts[0], parts[1]);
      require(subject.isEmpty() || subjects.add(subject));
    }
    require(game != null && seed != null && (format > 1 || rows.isEmpty()));
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw LuckException.failure("this save is damaged: a line is missing, malformed or repeated");
    }
  }

  private static String[] split(String text, int count) {
    String[] parts = text.split(" ", count);
    require(parts.length == count);
    return parts;
  }

  private static long whole(String word, int bits) {
    require(word.matches("[0-9]{1,20}") && new BigInteger(word).bitLength() <= bits);
    return new BigInteger(word).longValue();
  }

  private static int positive(String word) {
    require(whole(word, 31) > 0);
    return Integer.parseInt(word);
  }

  private static long time(String word) {
    return word.equals("-") ? Held.NO_TIMER : whole(word, 63);
  }

  private static Fact fact(String kind, String name, String written) {
    Fact fact = new Fact();
    fact.kind = kind;
    fact.name = name;
    fact.value = Spelling.read(written);
    require(fact.value != null);
    String comment = written.substring(Math.max(0, written.lastIndexOf('#')));
    if (comment.matches("#[0-9a-f.,]+")) {
      fact.prints = Arrays.asList(comment.substring(1).split(","));
    }
    for (String print : fact.prints) {
      require(print.length() == 17);
    }
    return fact;
  }

  private static String text(String written) {
    Object value = Spelling.read(written);
    require(value instanceof String);
    return (String) value;
  }

  /** Takes one fact, and returns what no other line may be about, or "". */
  private String readLine(String kind, String rest) {
    String allButLast = rest.substring(0, Math.max(0, rest.lastIndexOf(' ')));
    String last = rest.substring(rest.lastIndexOf(' ') + 1);
    switch (kind) {
      case "game":
        game = text(rest);
        return kind;
      case "seed":
        seed = whole(rest, 64);
        return kind;
      case "stat":
      case "state":
        vars.add(fact(kind, split(rest, 2)[0], split(rest, 2)[1]));
        return "var " + split(rest, 2)[0];
      case "row":
        Fact row = fact(kind, split(rest, 2)[0], split(rest, 2)[1]);
        require(Parts.isList(row.value) && ((Parts) row.value).items.length == 2);
        rows.add(row);
        return "row " + row.name + " " + Spelling.spell(((Parts) row.value).items[0]);
      case "rolls":
        rolls.put(text(allButLast), whole(last, 64));
        return "rolls " + allButLast;
      case "bag":
        Fact item = fact(kind, split(allButLast, 2)[0], split(allButLast, 2)[1]);
        item.copies = whole(last, 63);
        drawn.add(item);
        return "";
      case "source":
        return readSource(split(rest, 4));
      default:
        require(kind.equals("trigger"));
        return readTrigger(rest.split(" "));
    }
  }

  private String readSource(String[] words) {
    require(words[2].equals("rank"));
    Source source = new Source();
    source.name = words[0];
    source.copy = positive(words[1]);
    source.rank = positive(words[3]);
    sources.put(source.name + " " + source.copy, source);
    return "source " + source.name + " " + source.copy;
  }

  private String readTrigger(String[] words) {
    final int head = 8;
    require(words.length >= head && words[3].equals("count") && words[5].equals("wait") && words[7].equals("stacks"));
    Source source = sources.get(words[0] + " " + words[1]);
    require(source != null);
    Trigger trigger = new Trigger();
    trigger.key = text(words[2]);
    List<String> prints = fact("trigger", source.name, words[2]).prints;
    trigger.print = prints.isEmpty() ? null : prints.get(0);
    trigger.events = whole(words[4], 64);
    trigger.wait = time(words[6]);
    trigger.stacks = new long[words.length - head];
    for (int i = 0; i < trigger.stacks.length; i++) {
      trigger.stacks[i] = time(words[head + i]);
      require(trigger.stacks[i] != 0);
    }
    source.triggers.add(trigger);
    return "trigger " + source.name + " " + source.copy + " " + trigger.key;
  }
}
