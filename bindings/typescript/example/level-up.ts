// A Starship Survivors level-up during a Caretaker burst, for Node and browsers alike.

import { start } from "@luck-engine/luck";

type Rarity = "common" | "uncommon" | "rare" | "epic" | "legendary";

export async function levelUp(rules: string, print: (line: string) => void): Promise<string> {
  const luck = await start();
  using pack = luck.parse("starship.luck", rules);
  using ship = pack.newActor(7);

  ship.equip("caretaker", 4);
  ship.fire("healed");
  for (const buff of ship.buffs()) print(`${buff.source}: ${buff.left}s left, luck ${ship.get("luck")}`);
  print(`legendary: ${(100 * ship.odds('rarity == "legendary"').chance!).toFixed(1)}%`);
  print(`rolls: ${ship.rollMany<Rarity>("rarity", 10).join(" ")}`);

  ship.advance(9.5);
  const save = ship.save();

  const later: Rarity[] = [];
  while (later.length < 20) {
    ship.advance(1);
    later.push(ship.roll("rarity"));
  }
  print(`later: ${later.join(" ")}`);
  return save;
}
