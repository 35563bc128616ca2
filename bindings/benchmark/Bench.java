import com.sun.jna.Native;
import io.github.luckengine.Actor;
import io.github.luckengine.Pack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Bench {
    static final int CALLS = 2000;
    /** Keeps the compiler from dropping a result. */
    static Object kept;

    static native int luck_free(long handle);

    static long measure(int times, Runnable call) {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 200; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < times; i++) call.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / CALLS;
    }

    public static void main(String[] args) throws IOException {
        Map<String, String> files = new HashMap<>();
        for (String name : List.of("kit.luck", "parts/ores.luck", "parts/ores.csv")) files.put(name, Files.readString(Path.of(name)));
        Actor hero = Pack.load("kit.luck", files).newActor(1);
        Native.register(Bench.class, "luck");
        System.out.printf("%d %d %d %d %d %d%n",
            measure(CALLS, () -> luck_free(0)), measure(CALLS, () -> kept = hero.roll("crit")), measure(CALLS, () -> kept = hero.roll("ore")),
            measure(CALLS, () -> kept = hero.roll("twice", 4)), measure(CALLS, () -> kept = hero.roll("dig")), measure(1, () -> kept = hero.rollMany("crit", CALLS)));
    }
}
