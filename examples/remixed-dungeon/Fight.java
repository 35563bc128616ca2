import remixeddungeon.RemixedDungeon;

/**
 * A hero with a Lucky weapon fights a golem, in Java that Android 5 runs. To try it, run these here:
 *
 * <pre>
 * luck export remixed-dungeon --to java --out .
 * javac Fight.java
 * java Fight
 * </pre>
 */
public final class Fight {
  private Fight() {}

  public static void main(String[] args) {
    RemixedDungeon hero = RemixedDungeon.PACK.newActor(7);
    hero.setWeapon(RemixedDungeon.Weapons.MACE);
    hero.setLevel(3);
    hero.setStrength(14);
    System.out.println(hero.label().en + " +3");

    int health = 85;
    while (health > 0) {
      RemixedDungeon.Hit hit = hero.hit();
      health -= (int) hit.total;
      System.out.println("hit for " + (int) hit.total + (hit.bonus > 0 ? ", " + (int) hit.bonus + " of it by luck" : ""));
      // Android may stop the game at any moment, and a save changes no roll.
      hero = RemixedDungeon.PACK.restore(hero.save()).actor();
    }
  }
}
