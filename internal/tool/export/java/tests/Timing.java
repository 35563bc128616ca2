import bench.Bench;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import starship.Starship;

/** Times four rules against hand-written doubles with a seeded Random: the best of 200 alternating turns each. */
final class Timing {
  private static final Random RANDOM = new Random(7);
  private static final List<Bench.RaritiesRow> ROWS = Bench.Tables.rarities(Bench.PACK);
  private static double luck = 50;
  private static int dry;
  private static int sink;

  private Timing() {}

  private static int rarity() {
    double rest = 0;
    for (Bench.RaritiesRow row : ROWS) {
      rest += row.weight * (1 + luck * row.bias);
    }
    rest *= RANDOM.nextDouble();
    for (Bench.RaritiesRow row : ROWS) {
      rest -= row.weight * (1 + luck * row.bias);
      if (rest < 0) {
        return row.rarity.ordinal();
      }
    }
    return 0;
  }

  private static int wish() {
    dry = RANDOM.nextDouble() < 0.006 + Math.max(0, dry - 72) * 0.06 ? 0 : dry + 1;
    return dry;
  }

  private static double nanoseconds(IntSupplier roll) {
    final int rolls = 20_000;
    long start = System.nanoTime();
    for (int i = 0; i < rolls; i++) {
      sink += roll.getAsInt();
    }
    return (System.nanoTime() - start) / (double) rolls;
  }

  public static void main(String[] args) {
    Bench actor = Bench.PACK.newActor(7);
    String[] names = {"crit", "3d6 + 2", "rarity", "soft pity"};
    IntSupplier[][] cases = {
      {() -> actor.crit() ? 1 : 0, () -> RANDOM.nextDouble() < 0.05 + luck * 0.001 ? 1 : 0},
      {() -> (int) actor.damage(), () -> RANDOM.nextInt(6) + RANDOM.nextInt(6) + RANDOM.nextInt(6) + 5},
      {() -> actor.rarity().ordinal(), Timing::rarity},
      {() -> actor.wish() ? 1 : 0, Timing::wish},
    };
    // Other rules come first, in the same classes, or inlining would flatter these.
    Bench ship = Bench.PACK.load(args[0]).newActor(1);
    for (String rule : List.of(Starship.Rules.CARD, Starship.Rules.BEST_CARD, Starship.Rules.GACHA_PULL, Starship.Rules.WEAPON_DAMAGE)) {
      ship.rollMany(rule, 50_000);
    }
    double[][] best = {{1e9, 1e9}, {1e9, 1e9}, {1e9, 1e9}, {1e9, 1e9}};
    for (int turn = 0; turn < 200 * 8; turn++) {
      best[turn / 2 % 4][turn % 2] = Math.min(best[turn / 2 % 4][turn % 2], nanoseconds(cases[turn / 2 % 4][turn % 2]));
    }
    double product = 1;
    for (int i = 0; i < names.length; i++) {
      System.out.printf("%s: %.0f ns, %.1f times hand-written%n", names[i], best[i][0], best[i][0] / best[i][1]);
      product *= best[i][0] / best[i][1];
    }
    System.out.printf("geometric mean: %.1f times%n", Math.pow(product, 0.25));
  }
}
