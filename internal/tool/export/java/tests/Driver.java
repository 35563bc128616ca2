package luck;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Answers the calls that internal/tool/export/agree makes. */
final class Driver {
  private Program program;
  private Holder actor;

  public static void main(String[] args) throws IOException {
    Driver driver = new Driver();
    StringBuilder out = new StringBuilder();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      try {
        String result = driver.answer(line);
        out.append(result == null ? "ok" : "ok " + token(result));
      } catch (LuckException failure) {
        out.append(failure.code() == LuckException.Code.LIMIT ? "limit" : ("error " + failure.place()).trim());
      }
      out.append('\n');
    }
    System.out.print(out);
  }

  private static String token(String text) {
    StringBuilder token = new StringBuilder("'");
    for (char c : text.toCharArray()) {
      if (c == ' ' || c < 0x80 && Character.isLetterOrDigit(c) || "_.,:!()[]+-=".indexOf(c) >= 0) {
        token.append(c == ' ' ? '~' : c);
      } else {
        token.append('%').append(Integer.toHexString(0x10000 + c).substring(1));
      }
    }
    return token.toString();
  }

  private static Object[] values(String[] words) {
    return List.of(words).stream().skip(2).map(word -> Spelling.read(DataReader.decodeText(word))).toArray();
  }

  private String answer(String line) {
    if (line.startsWith("load ")) {
      program = DataReader.read(line.substring("load ".length()));
      return null;
    }
    String[] words = line.split(" ");
    String name = words.length > 1 ? DataReader.decodeText(words[1]) : "";
    List<String> parts = new ArrayList<>();
    switch (words[0]) {
      case "restore" -> {
        Restorer restorer = new Restorer(program, new SaveFile(name));
        actor = restorer.actor;
        restorer.notes.all.forEach(note -> parts.add(note.kind() + " " + note.name()));
      }
      case "save" -> parts.add(SaveWriter.write(actor));
      case "get" -> parts.add(Spelling.spell(Calls.get(actor.machine, program.variable(name))));
      case "roll" -> parts.add(Spelling.spell(Calls.roll(actor.machine, program.rollable(name), values(words))));
      case "buffs" -> actor.held.forEach(held -> describeBuffs(held, parts));
      case "odds" -> Ways.outcomes(actor.machine, program.rollable(name), new Object[0])
          .forEach((value, p) -> parts.add(Spelling.spell(value) + "=" + p));
      default -> {
        act(name, words);
        return null;
      }
    }
    return String.join(", ", parts);
  }

  private void act(String name, String[] words) {
    switch (words[0]) {
      case "new" -> {
        actor = new Holder(new Machine(program, new BigInteger(words[1]).longValue()));
      }
      case "clone" -> {
        actor = actor.copy();
      }
      case "set" -> Calls.set(actor, program.variable(name), values(words)[0]);
      case "equip" -> actor.equip(program.source(name), Integer.parseInt(words[2]), Integer.parseInt(words[3]));
      case "fire" -> actor.fire(program.event(name));
      case "advance" -> actor.advance(Long.parseLong(words[1]));
      case "force" -> Calls.force(actor.machine, program.rollable(name), values(words));
      default -> throw new IllegalArgumentException(words[0]);
    }
  }

  private static void describeBuffs(Held held, List<String> parts) {
    for (int i = 0; i < held.memories.length; i++) {
      Held.Memory memory = held.memories[i];
      if (memory.stacks.length > 0) {
        parts.add(held.source.name + " " + held.copy + " " + (i + 1) + " " + memory.stacks.length + " " + memory.left());
      }
    }
  }
}
