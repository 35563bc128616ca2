import io.github.luckengine.Actor;
import io.github.luckengine.Pack;
import io.github.luckengine.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Blows of a Lucky sword in Remixed Dungeon. */
public class LuckyHit {
    public static void main(String[] args) throws IOException {
        String rules = Files.readString(Path.of("remixed-dungeon.luck"));
        try (Pack pack = Pack.parse("remixed-dungeon.luck", rules); Actor hero = pack.newActor(7)) {
            hero.set("weapon", "sword");
            hero.set("level", 5);
            System.out.printf("mean bonus: %.2f%n", hero.odds("hit.bonus").mean().orElseThrow());

            System.out.print("rolls:");
            for (int blow = 0; blow < 10; blow++) {
                Value hit = hero.roll("hit");
                System.out.print(" " + hit.get("total").asInt());
            }

            hero.set("weapon", "glaive");
            Files.writeString(Path.of("actor.save"), hero.save());

            System.out.printf("%nlater:");
            for (int blow = 0; blow < 20; blow++) {
                hero.advance(1);
                System.out.print(" " + hero.roll("hit").get("total"));
            }
            System.out.println();
        }
    }
}
