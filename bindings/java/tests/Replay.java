import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.luckengine.Actor;
import io.github.luckengine.Buff;
import io.github.luckengine.LuckException;
import io.github.luckengine.Note;
import io.github.luckengine.Odds;
import io.github.luckengine.Outcome;
import io.github.luckengine.Pack;
import io.github.luckengine.Value;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the calls that bindings/internal/replay writes, and prints their answers in its notation. */
final class Replay {
    private static final HexFormat HEX = HexFormat.of();

    private final Pack[] packs = new Pack[8];
    private final Actor[] actors = new Actor[8];
    private Iterator<String> words;

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().map(new Replay()::answer).forEachOrdered(System.out::println);
    }

    private String answer(String line) {
        words = List.of(line.split(" ")).iterator();
        try {
            return call(words.next(), integer());
        } catch (LuckException e) {
            return "error " + (e.code().ordinal() + 1) + " " + encode(e.getMessage());
        }
    }

    private String call(String verb, int slot) {
        Actor actor = actors[slot];
        return switch (verb) {
            case "seed" -> "seed " + Long.toUnsignedString(Pack.seed(seed(), text()));
            case "save" -> show(actor.save());
            case "buffs" -> list(actor.buffs(), Replay::show);
            case "get" -> show(actor.get(text()));
            case "roll" -> show(actor.roll(text(), values().toArray()));
            case "many" -> list(actor.rollMany(text(), integer(), values().toArray()), Replay::show);
            case "odds" -> show(actor.odds(text()));
            case "restore" -> {
                Pack.Restored restored = packs[integer()].restore(text());
                actors[slot] = restored.actor();
                yield list(restored.notes(), Replay::show);
            }
            default -> {
                change(verb, slot);
                yield "none";
            }
        };
    }

    private void change(String verb, int slot) {
        switch (verb) {
            case "load" -> {
                Map<String, String> files = named(this::text);
                packs[slot] = Pack.load(files.keySet().iterator().next(), files);
            }
            case "new" -> actors[slot] = packs[integer()].newActor(seed());
            case "clone" -> actors[slot] = actors[integer()].clone();
            case "unload" -> packs[slot].close();
            case "free" -> actors[slot].close();
            case "set" -> actors[slot].set(text(), value());
            case "equip" -> actors[slot].equip(text(), integer(), integer());
            case "fire" -> actors[slot].fire(text());
            case "advance" -> actors[slot].advance(number());
            default -> throw new IllegalArgumentException(verb);
        }
    }

    private int integer() {
        return Integer.parseInt(words.next());
    }

    private long seed() {
        return Long.parseUnsignedLong(words.next());
    }

    private double number() {
        return Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(words.next()));
    }

    private String text() {
        return new String(HEX.parseHex(words.next().substring(1)), UTF_8);
    }

    private List<Object> values() {
        return Stream.generate(this::value).limit(integer()).toList();
    }

    private <T> Map<String, T> named(Supplier<T> read) {
        Map<String, T> fields = new LinkedHashMap<>();
        for (int left = integer(); left > 0; left--) fields.put(text(), read.get());
        return fields;
    }

    private Object value() {
        return switch (words.next()) {
            case "number" -> number();
            case "whole" -> Long.valueOf(words.next());
            case "ratio" -> Value.ratio(Long.parseLong(words.next()), Long.parseLong(words.next()));
            case "bool" -> integer() == 1;
            case "text" -> text();
            case "list" -> values();
            default -> named(this::value);
        };
    }

    private static String encode(String text) {
        return "x" + HEX.formatHex(text.getBytes(UTF_8));
    }

    private static <T> String counted(Collection<T> items, Function<T, String> show) {
        return items.size() + items.stream().map(item -> " " + show.apply(item)).collect(Collectors.joining());
    }

    private static <T> String list(List<T> items, Function<T, String> show) {
        return "list " + counted(items, show);
    }

    private static String field(String name, String shown) {
        return encode(name) + " " + shown;
    }

    private static String record(String... fields) {
        return "record " + counted(List.of(fields), Function.identity());
    }

    private static String show(double number) {
        return "number " + HEX.toHexDigits(Double.doubleToLongBits(number));
    }

    private static String show(OptionalDouble number) {
        return number.isPresent() ? show(number.getAsDouble()) : "none";
    }

    private static String show(boolean truth) {
        return truth ? "bool 1" : "bool 0";
    }

    private static String show(String text) {
        return "text " + encode(text);
    }

    private static String show(Value value) {
        return switch (value.kind()) {
            case NONE -> "none";
            case NUMBER -> show(value.asDouble());
            case BOOL -> show(value.asBoolean());
            case TEXT -> show(value.asText());
            case LIST -> list(value.items(), Replay::show);
            case RECORD -> "record " + counted(value.fields(), name -> field(name, show(value.get(name))));
        };
    }

    private static String show(Buff buff) {
        return record(field("copy", show(buff.copy())), field("endless", show(buff.endless())), field("event", show(buff.event())),
            field("left", show(buff.left())), field("source", show(buff.source())), field("stacks", show(buff.stacks())),
            field("trigger", show(buff.trigger())));
    }

    private static String show(Note note) {
        return record(field("kind", show(note.kind())), field("message", show(note.message())), field("name", show(note.name())));
    }

    private static String show(Outcome outcome) {
        return record(field("exact", show(outcome.exact())), field("p", show(outcome.p())), field("value", show(outcome.value())));
    }

    private static String show(Odds odds) {
        String quantiles = "record " + counted(odds.quantiles().entrySet(), q -> field(q.getKey().toString(), show(q.getValue())));
        return record(field("chance", show(odds.chance())), field("max", show(odds.max())), field("mean", show(odds.mean())),
            field("min", show(odds.min())), field("never", show(odds.never())), field("outcomes", list(odds.outcomes(), Replay::show)),
            field("quantiles", quantiles), field("sd", show(odds.sd())));
    }
}
