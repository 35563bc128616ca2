import awkward.Awkward;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import starship.Buff;
import starship.LuckException;
import starship.Pack;
import starship.Starship;
import starship.Starship.Rarities;
import starship.Value;

/** Tests what the agreement with Go does not reach: the calls that a game makes, and the typed names. */
final class GameCalls {
  private GameCalls() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.forLanguageTag("tr")); // whose capital of i is not I
    typedAndByName();
    mistakes();
    floats();
    tooltips();
    patches(Files.readString(Path.of(args[0])));
    awkwardNames();
    System.out.println("a game's calls work");
  }

  private static void same(Object got, Object want) {
    if (!Objects.equals(got, want)) {
      throw new AssertionError("got " + got + ", want " + want);
    }
  }

  private static void fails(Runnable call, String words) {
    try {
      call.run();
    } catch (LuckException failure) {
      same(failure.getMessage().contains(words) ? words : failure.getMessage(), words);
      return;
    }
    throw new AssertionError("it did not fail with " + words);
  }

  /** The rolls are those that the manual shows. */
  private static void typedAndByName() {
    Starship typed = Starship.PACK.newActor(7);
    Starship byName = Starship.PACK.newActor(7);
    typed.setLuck(50);
    byName.set("luck", Value.ratio(100, 2));
    same(List.of(typed.rarity(), typed.clone().rarity(), typed.rarity()), List.of(Rarities.RARE, Rarities.LEGENDARY, Rarities.LEGENDARY));
    same(byName.rollMany("rarity", 3).toString(), "[rare, legendary, uncommon]");
    same(Pack.seed(7, "ore"), 0x0cd6748ea3aba963L);
    typed.force(Starship.Rules.RARITY, Rarities.LEGENDARY);
    same(typed.card(8).bonus, 16.0);
  }

  private static void mistakes() {
    Starship ship = Starship.PACK.newActor(1);
    fails(() -> ship.roll("rarety"), "no rule or bag called rarety");
    fails(() -> ship.roll("rarity_weight", "mythic"), "cannot be \"mythic\"");
    fails(() -> ship.set("luck", null), "not a value");
    fails(() -> ship.setLuck(Double.NaN), "not a value");
    fails(() -> ship.advance(-1), "cannot advance");
    fails(() -> ship.equip(Starship.Sources.CARETAKER, 5), "no rank 5");
    same(ship.save(), Starship.PACK.newActor(1).save());
  }

  private static void floats() {
    Starship ship = Starship.PACK.newActor(1);
    Object[][] cases = {{0.1f, "0.1"}, {1234.5625, "1234.562"}, {-1234567.5, "-1234568"}, {0x1p70, "1180591620717411303424"}};
    for (Object[] each : cases) {
      ship.set(Starship.Stats.LUCK, each[0]);
      same(ship.get("luck").toString(), each[1]);
    }
    ship.set("luck", Value.ratio(Long.MAX_VALUE / 3, Long.MAX_VALUE));
    same(ship.getLuck(), 1.0 / 3);
  }

  private static void tooltips() {
    Starship ship = Starship.PACK.newActor(1);
    ship.equip(Starship.Sources.CARETAKER, 4);
    same(ship.odds(Starship.Rules.RARITY).outcomes().get(4).exact(), "1/46");
    ship.fire(Starship.Events.HEALED);
    ship.advance(2.5);
    Buff buff = ship.buffs().get(0);
    same(List.of(buff.source(), buff.event(), buff.stacks(), buff.left(), ship.getLuck()), List.of("caretaker", "healed", 1, 12.5, 140.0));
    same(Starship.Tables.rarities(Starship.PACK).get(4).mult, 2.0);
    same(Starship.PACK.info("luck").annotations().get("luck").asBoolean(), true);
    awkward.Odds die = Awkward.PACK.newActor(1).odds(Awkward.Rules.ROLL);
    same(List.of(die.mean(), die.sd(), die.min(), die.max(), die.quantiles().get(50)), List.of(3.5, Math.sqrt(35.0 / 12), 1.0, 6.0, 3.0));
  }

  private static void patches(String data) {
    Pack.Restored<Starship> moved = Starship.PACK.load(data.replace("\n", "\r\n")).restore(Starship.PACK.newActor(7).save());
    same(List.of(moved.actor().rarity(), moved.notes()), List.of(Starship.PACK.newActor(7).rarity(), List.of()));
    fails(() -> Starship.PACK.load(data.substring(0, data.length() - 40)), "damaged");
    fails(() -> Starship.PACK.load(data.replace("luck-program 1", "luck-program 2")), "version 2");
    fails(() -> Starship.PACK.load("rule a = d6"), "is not what luck export");
  }

  private static void awkwardNames() {
    Awkward actor = Awkward.PACK.newActor(7);
    same(Awkward.PACK.game().name(), "A \"title\" */ \\u0041 </script> " + Character.toString(0x1f48e));
    same(actor.save2(2, true, "y", Awkward.Pack2.PROTO, List.of(1.0, 2.0, 3.0), new Awkward.SaveX(10)), 15.0);
    same(actor.list(List.of(Awkward.Pack2.values())), 8.0);
    actor.setOwned(Awkward.Pack2.IRON_ORE, 2);
    same(actor.get("owned").toString(), "[0, 2, 0, 0, 0, 0, 0, 0]");
    same(Awkward.Tables.pack(Awkward.PACK).get(2).class2, "\\");
  }
}
