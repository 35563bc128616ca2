// Tests what the agreement with Go does not reach: the calls that a game makes, and the typed names.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as awkward from "./awkward/index.js";
import { Events, Exact, LuckError, pack, Rules, Sources, Stats, seed, Tables } from "./starship/index.js";

test("typed calls and calls by name roll what the manual shows", () => {
  const [typed, byName] = [pack.newActor(7), pack.newActor(7n)];
  typed.set(Stats.luck, 50);
  byName.set("luck", new Exact("100/2"));
  assert.deepEqual([typed.rarity(), typed.clone().rarity(), typed.roll(Rules.rarity)], ["rare", "legendary", "legendary"]);
  assert.deepEqual(byName.rollMany("rarity", 3), ["rare", "legendary", "uncommon"]);
  assert.equal(seed(7, "ore"), 0x0cd6748ea3aba963n);
});

test("a misspelt name or a wrong type does not compile, and fails", () => {
  const ship = pack.newActor(1);
  // @ts-expect-error
  assert.throws(() => ship.rarety(), TypeError);
  // @ts-expect-error
  assert.throws(() => ship.rarityWeight("mythic"), /cannot be "mythic"/);
  // @ts-expect-error
  assert.throws(() => ship.set(Stats.luck, "high"), LuckError);
  assert.throws(() => ship.roll("rarety"), /no rule or bag called rarety/);
  for (const seconds of [-1, Number.NaN, 1e10]) assert.throws(() => ship.advance(seconds), LuckError);
  assert.throws(() => ship.set(Stats.luck, Number.NaN), LuckError);
  assert.throws(() => pack.newActor(2 ** 60), /bigint/);
  assert.equal(ship.save(), pack.newActor(1).save());
});

test("a float keeps 7 digits, with halves going to even", () => {
  const ship = pack.newActor(1);
  for (const [given, kept] of [
    [0.1 + 0.2, "0.3"],
    [1234.5625, "1234.562"],
    [-1234567.5, "-1234568"],
    [1e-9 / 3, "0.0000000003333333"],
    [2 ** 70, "1180591620717411303424"],
  ] as const) {
    ship.set(Stats.luck, given);
    assert.ok(ship.save().includes(`stat luck ${kept}\n`), ship.save());
  }
  ship.set(Stats.luck, new Exact("100000000000000000000000000001/300000000000000000000000000000"));
  assert.equal(ship.get(Stats.luck), 1 / 3);
});

test("buffs, tables, annotations and odds are there for tooltips", () => {
  const ship = pack.newActor(1);
  ship.equip(Sources.caretaker, 4);
  assert.deepEqual(ship.odds(Rules.rarity).outcomes[4], { value: "legendary", p: 1 / 46, exact: "1/46" });
  ship.fire(Events.healed);
  ship.advance(2.5);
  assert.deepEqual(ship.buffs(), [
    { source: "caretaker", copy: 1, event: "healed", trigger: 1, stacks: 1, left: 12.5, endless: false },
  ]);
  assert.equal(ship.get(Stats.luck), 140);
  assert.equal(pack.table(Tables.rarities)[4].mult, 2);
  assert.equal(pack.info(Stats.luck).annotations.get("luck"), true);
  assert.equal(pack.game().name, "Starship Survivors");
  const { mean, sd, min, max, quantiles } = awkward.pack.newActor(1).odds(awkward.Rules.roll);
  assert.deepEqual([mean, sd, min, max, quantiles[50], quantiles[90]], [3.5, Math.sqrt(35 / 12), 1, 6, 3, 6]);
});

test("a forced result reaches the rules that call it", () => {
  const ship = pack.newActor(1);
  ship.force(Rules.rarity, "legendary");
  assert.deepEqual(ship.card(8), { rarity: "legendary", bonus: 16 });
});

test("a patch loads under the same names, unless it is damaged or from another version", () => {
  const data = readFileSync("patch/starship.luckdata", "utf8");
  const { actor, notes } = pack.load(data.replace(/\n/g, "\r\n")).restore(pack.newActor(7).save());
  assert.deepEqual([actor.rarity(), notes], [pack.newActor(7).rarity(), []]);
  assert.throws(() => pack.load(data.slice(0, -40)), /damaged/);
  assert.throws(() => pack.load(data.replace("luck-program 1", "luck-program 2")), /version 2/);
  assert.throws(() => pack.load("rule a = d6"), /is not what luck export/);
});

test("awkward names and texts stay as they are", () => {
  const actor = awkward.pack.newActor(7);
  assert.equal(awkward.pack.game().name, 'A "title" */ \\u0041 </script> 💎');
  assert.equal(actor.save2(2, undefined, "y", "__proto__", [1, 2, 3], { type: 10 }), 15);
  assert.equal(actor.list(["钻石", "💎"]), 2);
  actor.set(awkward.States.owned.row("Iron Ore"), 2);
  assert.deepEqual(actor.get(awkward.States.owned), [0, 2, 0, 0, 0, 0, 0, 0]);
  assert.deepEqual(Object.keys(actor.clone2()), ["class", "clone", "hit_rate", "hitRate", "__proto__", "𠮷", "equals"]);
});
