import static io.github.luckengine.LuckException.Code.BAD_HANDLE;
import static io.github.luckengine.LuckException.Code.FAILED;
import static io.github.luckengine.LuckException.Code.LIMIT;
import static java.util.stream.Collectors.joining;

import io.github.luckengine.Actor;
import io.github.luckengine.Buff;
import io.github.luckengine.Estimate;
import io.github.luckengine.LuckException;
import io.github.luckengine.Note;
import io.github.luckengine.Odds;
import io.github.luckengine.Outcome;
import io.github.luckengine.Pack;
import io.github.luckengine.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

public class Tests {
    static final Map<String, String> files = new HashMap<>();
    static Pack kit;
    static int passed, failed;

    static void same(Object got, Object want) {
        if (want.equals(got)) {
            passed++;
        } else {
            failed++;
            new AssertionError("got " + got + ", want " + want).printStackTrace();
        }
    }

    static Throwable thrown(Runnable call, Class<?> sort) {
        try {
            call.run();
        } catch (RuntimeException | StackOverflowError e) {
            same(e.getClass(), sort);
            return e;
        }
        throw new AssertionError("nothing was thrown");
    }

    static void fails(Runnable call, LuckException.Code code, String words) {
        LuckException e = (LuckException) thrown(call, LuckException.class);
        same(e.code(), code);
        same(e.getMessage().contains(words) ? words : e.getMessage(), words);
    }

    static void pinnedRolls() throws Exception {
        Pack pack = Pack.parse("pinned.luck", Files.readString(Path.of("pinned.luck")));
        for (String line : Files.readAllLines(Path.of("pinned.txt"))) {
            String[] pin = line.split(";");
            Actor hero = pack.newActor(Long.parseUnsignedLong(pin[1])), twin = hero.clone();
            int count = pin[2].split("(?<!,) ").length;
            List<Value> rolls = Stream.generate(() -> hero.roll(pin[0])).limit(count).toList();
            same(rolls.stream().map(Value::toString).collect(joining(" ")), pin[2]);
            same(twin.rollMany(pin[0], count), rolls);
        }
        same(Pack.seed(7, "ore"), 0x0cd6748ea3aba963L);
    }

    static void values() {
        Actor hero = kit.newActor(1);
        String name = "\ufeffЁж 💎\0".repeat(20000);
        Value echo = hero.roll("echo", Map.of("sizes", List.of(1, 2.5), "lucky", true, "name", name));
        same(List.of(echo.get("name").asText(), echo.get("lucky").asBoolean(), echo.get("sizes").items().get(1).asDouble()), List.of(name, true, 2.5));
        same(hero.roll("echo", echo), echo);
        same(hero.roll("echo").toString(), "{ name: , lucky: false, sizes: [0] }");
        same(hero.roll("dig").fields(), List.of("ore", "gold", "gems"));
        same(hero.roll("greet", "é", true).asText(), "hi é!");
        same(hero.roll("twice", 0.1f).asDouble(), 0.2);
        same(hero.roll("twice", new BigDecimal("-0.123456789")).asDouble(), -0.246913578);
        same(hero.roll("twice", -9007199254740993L).asLong(), -18014398509481986L);
        same(hero.roll("twice", BigInteger.TEN.pow(30)).toString(), "2" + "0".repeat(30));
        same(List.of(hero.roll("is_third", 1.0 / 3).asBoolean(), hero.roll("is_third", Value.ratio(1, 3)).asBoolean()), List.of(false, true));
        same(hero.rollMany("twice", 2, 4).get(1).asInt(), 8);
        same(hero.rollMany("die", 0), List.of());
        hero.set("tool", "💎");
        same(hero.get("tool").asText(), "💎");

        thrown(() -> hero.roll("twice", Long.MAX_VALUE).asLong(), IllegalStateException.class);
        thrown(() -> hero.roll("twice", Integer.MAX_VALUE).asInt(), IllegalStateException.class);
        thrown(() -> hero.roll("twice", 0.25).asLong(), IllegalStateException.class);
        thrown(() -> hero.roll("die").asBoolean(), IllegalStateException.class);
        thrown(() -> echo.get("size"), IllegalStateException.class);
    }

    static void sourcesTimeOddsAndSaves() {
        Actor hero = kit.newActor(1);
        hero.set("luck", 2);
        hero.equip("clover", 3, 2);
        hero.fire("healed");
        hero.advance(0.5f);
        same(hero.get("luck").asInt(), 2 + 15 + 30 + 1);
        Buff b = hero.buffs().get(0);
        same(List.of(b.source(), b.copy(), b.event(), b.trigger(), b.stacks(), b.left(), b.endless()), List.of("clover", 2, "healed", 1, 1, 7.5, false));

        Odds crit = hero.odds("crit"), wait = hero.odds("tries(d2 == 1)");
        Outcome miss = crit.outcomes().get(0);
        same(List.of(crit.chance(), crit.mean(), wait.max()), List.of(OptionalDouble.of(0.53), OptionalDouble.empty(), OptionalDouble.empty()));
        same(List.of(miss.value().asBoolean(), miss.p(), miss.exact()), List.of(false, 0.47, "47/100"));
        same(Stream.of(wait.mean(), wait.sd(), wait.min(), wait.never()).map(OptionalDouble::orElseThrow).toList(), List.of(2.0, Math.sqrt(2), 1.0, 0.0));
        same(wait.quantiles(), Map.of(50, 1.0, 90, 4.0, 95, 5.0, 99, 7.0));

        // Two sides of a huge die tie too seldom to see, so each wins half the time.
        Estimate duel = hero.estimate("between(1, 10 ^ 9) ^ 2 > between(1, 10 ^ 9) ^ 2", 4000, 1);
        same(duel.kind() + " " + duel.runs(), "sampled 4000");
        same(0.45 < duel.low().orElseThrow() && duel.high().orElseThrow() < 0.55, true);
        same(duel.odds().outcomes().get(1).high(), duel.high());
        same(duel.odds().outcomes().get(0).exact() == null && miss.low().isEmpty() && hero.estimate("crit").kind().equals("exact"), true);

        Pack.Restored again = kit.restore(hero.save());
        same(List.of(again.actor().roll("dig"), again.actor().save(), again.notes()), List.of(hero.roll("dig"), hero.save(), List.of()));
        Note note = Pack.parse("a.luck", "stat luck = 0 in 0..1").restore(hero.save()).notes().get(0);
        same(note.kind() + " " + note.name(), "clamped luck");
    }

    static void recurse() {
        recurse();
    }

    static void mistakes() {
        Actor hero = kit.newActor(1);
        String before = hero.save();
        List<Object> endless = new ArrayList<>();
        endless.add(endless);
        fails(() -> Pack.parse("a.luck", "rule a = ё"), FAILED, "a.luck:1:10: ");
        fails(() -> hero.roll("gret"), FAILED, "Did you mean \"greet\"?");
        fails(() -> hero.rollMany("brittle", 3), FAILED, "zero");
        fails(() -> hero.set("luck", Double.NaN), FAILED, "NaN");
        fails(() -> hero.roll("deep", 1000), LIMIT, "200");
        fails(() -> hero.roll("echo", endless), LIMIT, "larger");
        fails(() -> kit.restore(""), FAILED, "save");
        thrown(() -> Pack.load("kat.luck", files), IllegalArgumentException.class);
        thrown(() -> hero.roll("die\0"), IllegalArgumentException.class);
        thrown(() -> hero.roll("echo", Map.of("name\0d", "")), IllegalArgumentException.class);
        thrown(() -> hero.set("luck", null), IllegalArgumentException.class);
        thrown(() -> hero.roll("echo", Map.of(1, 2)), IllegalArgumentException.class);
        // The runtime learns of these from a signal, which Go must pass on.
        thrown(() -> hero.odds(null), NullPointerException.class);
        thrown(Tests::recurse, StackOverflowError.class);
        same(hero.save(), before);
    }

    static void closing() {
        Pack pack = Pack.parse("a.luck", "rule one = 1");
        Actor hero = pack.newActor(1);
        pack.close();
        same(hero.roll("one").asInt(), 1);
        hero.close();
        hero.close();
        fails(() -> hero.roll("one"), BAD_HANDLE, "freed");
        fails(() -> pack.newActor(1), BAD_HANDLE, "freed");
    }

    static void threads() throws Exception {
        Actor shared = kit.newActor(1);
        List<Thread> all = Stream.generate(() -> new Thread(() -> {
            for (int i = 0; i < 10000; i++) {
                shared.roll("dig");
                kit.newActor(1).roll("dig");
                if (i % 2000 == 0) System.gc();
            }
        })).limit(4).toList();
        all.forEach(Thread::start);
        for (Thread thread : all) thread.join();
        same(shared.save().contains("rolls \"dig\" 40000\n"), true);
    }

    /** Leaves half of the actors to the cleaner, and returns the resident kilobytes. */
    static long churn(int rolls) throws Exception {
        for (int i = 1; i <= rolls / 10; i++) {
            Actor hero = kit.newActor(1);
            for (int j = 0; j < 10; j++) hero.roll("dig");
            if (i % 2 == 0) hero.close();
            if (i % 2000 == 0) System.gc();
        }
        return Long.parseLong(Files.readString(Path.of("/proc/self/status")).split("VmRSS:")[1].split("kB")[0].strip());
    }

    public static void main(String[] args) throws Exception {
        for (String name : List.of("kit.luck", "parts/ores.luck", "parts/ores.csv")) files.put(name, Files.readString(Path.of(name)));
        kit = Pack.load("kit.luck", files);
        long before = churn(200_000);
        same(Math.max(churn(1_000_000) - before, 8000), 8000L);
        pinnedRolls();
        values();
        sourcesTimeOddsAndSaves();
        mistakes();
        closing();
        threads();
        System.out.println("java: " + passed + " passed, " + failed + " failed");
        System.exit(failed > 0 ? 1 : 0);
    }
}
