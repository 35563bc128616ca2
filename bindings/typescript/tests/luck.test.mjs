import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Exact, LuckError, start } from "@luck-engine/luck";

// The engine keeps its exports to itself, so note them as they are made.
let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => {
  const instance = await instantiate(...args);
  memory = instance.exports.memory;
  return instance;
};

const luck = await start();
const files = Object.fromEntries(["parts/ores.csv", "parts/ores.luck", "kit.luck"].map((name) => [name, readFileSync(name)]));
const kit = luck.load("kit.luck", files);
const fails = (call, code, words) => assert.throws(call, (e) => e instanceof LuckError && e.code === code && e.message.includes(words));

test("a million rolls, and the actors that made them, leak nothing", () => {
  const churn = (rolls) => {
    for (let i = 0; i < rolls / 10; i++) {
      const hero = kit.newActor(i);
      for (let j = 0; j < 10; j++) hero.roll("dig");
      hero.dispose();
    }
    gc();
    return memory.buffer.byteLength + process.memoryUsage().heapUsed;
  };
  const before = churn(200_000);
  assert.ok(churn(1_000_000) - before < 6e6);
});

test("actors that are never disposed are freed all the same", async () => {
  const forget = async (rounds) => {
    while (rounds-- > 0) {
      for (let i = 0; i < 2000; i++) kit.newActor(i);
      gc();
      await sleep(1);
    }
    return memory.buffer.byteLength;
  };
  const before = await forget(10);
  assert.ok((await forget(50)) - before < 6e6);
});

test("the rolls are those that Go pins", () => {
  const pack = luck.parse("pinned.luck", readFileSync("pinned.luck", "utf8"));
  for (const line of readFileSync("pinned.txt", "utf8").trim().split("\n")) {
    const [rule, seed, rolls] = line.split(";");
    const want = JSON.parse(`[${rolls.replace(/(?<!,) /g, ",")}]`);
    const hero = pack.newActor(BigInt(seed)), twin = hero.clone();
    assert.deepEqual(want.map(() => hero.roll(rule)), want);
    assert.deepEqual(twin.rollMany(rule, want.length), want);
  }
  assert.equal(luck.seed(7, "ore"), 0x0cd6748ea3aba963n);
  assert.match(pack.newActor(-1).save(), /seed 18446744073709551615\n/);
});

test("values cross both ways", () => {
  const hero = kit.newActor(1);
  const thing = { name: "\ufeffЁж 💎\0".repeat(20_000), lucky: true, sizes: [1, 2.5] };
  assert.deepEqual(hero.roll("echo", thing), thing);
  assert.deepEqual(hero.roll("echo", { sizes: [], lucky: false, name: "" }), { name: "", lucky: false, sizes: [] });
  for (const name of ["Aa", "BB", "é", "Ã©"]) assert.equal(hero.roll("greet", name, true), `hi ${name}!`);
  assert.equal(hero.roll("twice", Math.fround(0.1)), 0.2);
  assert.equal(hero.roll("twice", 2n ** 70n), 2 ** 71);
  assert.deepEqual([hero.roll("is_third", 1 / 3), hero.roll("is_third", new Exact("1/3"))], [false, true]);
  assert.deepEqual(hero.rollMany("twice", 2, 4), [8, 8]);
  assert.deepEqual(Object.keys(hero.roll("dig")), ["ore", "gold", "gems"]);
  hero.set("tool", "💎");
  assert.equal(hero.get("tool"), "💎");
  assert.deepEqual(Object.entries(luck.parse("a", "rule a = { __proto__: [1] }").newActor(1).roll("a")), [["__proto__", [1]]]);
});

test("sources, time, odds and saves", () => {
  const hero = kit.newActor(1);
  hero.set("luck", 2);
  hero.equip("clover", 3, 2);
  hero.fire("healed");
  hero.advance(0.5);
  assert.equal(hero.get("luck"), 2 + 15 + 30 + 1);
  assert.deepEqual(hero.buffs()[0], { source: "clover", copy: 2, event: "healed", trigger: 1, stacks: 1, left: 7.5, endless: false });
  assert.deepEqual(hero.odds("crit"), {
    outcomes: [{ value: false, p: 0.47, exact: "47/100" }, { value: true, p: 0.53, exact: "53/100" }],
    chance: 0.53, mean: null, sd: null, min: null, max: null, quantiles: {}, never: null,
  });
  assert.deepEqual(hero.odds("tries(d2 == 1)"), {
    outcomes: [], chance: null, mean: 2, sd: Math.SQRT2, min: 1, max: null, quantiles: { 50: 1, 90: 4, 95: 5, 99: 7 }, never: 0,
  });
  assert.equal(hero.odds("300d6").mean, 1050);

  // Two sides of a huge die tie too seldom to see, so each wins half the time.
  const duel = "between(1, 10 ^ 9) ^ 2 > between(1, 10 ^ 9) ^ 2";
  assert.throws(() => hero.odds(duel), { code: "limit", message: /call estimate/ });
  const { kind, runs, low, high, chance, outcomes } = hero.estimate(duel, { runs: 4000, seed: 1 });
  assert.deepEqual([kind, runs, outcomes[1]], ["sampled", 4000, { value: true, p: chance, exact: null, low, high }]);
  assert.ok(0.45 < low && high < 0.55);
  assert.equal(hero.estimate("crit").outcomes[1].exact, "53/100");

  const { actor, notes } = kit.restore(new TextEncoder().encode(hero.save()));
  assert.deepEqual([actor.rollMany("dig", 5), actor.buffs(), notes], [hero.rollMany("dig", 5), hero.buffs(), []]);
  const [note] = luck.parse("a.luck", "stat luck = 0 in 0..1").restore(hero.save()).notes;
  assert.deepEqual([note.kind, note.name], ["clamped", "luck"]);
});

test("mistakes are errors, and change nothing", () => {
  const hero = kit.newActor(1), before = hero.save(), endless = [];
  endless.push(endless, endless);
  fails(() => luck.parse("a.luck", "rule a = b"), "failed", "a.luck:1:10: ");
  fails(() => luck.parse("kit.luck", files["kit.luck"]), "failed", "parts/ores.luck: it is not among the files");
  fails(() => hero.roll("gret"), "failed", 'Did you mean "greet"?');
  fails(() => hero.rollMany("brittle", 3), "failed", "zero");
  fails(() => hero.set("luck", NaN), "failed", "NaN");
  fails(() => hero.advance(), "failed", "NaN");
  fails(() => hero.roll("echo", endless), "limit", "larger");
  fails(() => hero.roll("deep", 1000), "limit", "200");
  fails(() => kit.restore(before.slice(0, -9)), "failed", "save");
  for (const bad of [undefined, null, new Map(), () => 1, [, 1]]) assert.throws(() => hero.roll("twice", bad), TypeError);
  for (const bad of [undefined, 5, "die\0"]) assert.throws(() => hero.roll(bad), TypeError);
  assert.throws(() => hero.roll("echo", { "name\0d": "", lucky: true, sizes: [] }), TypeError);
  for (const bad of [0.5, 2 ** 53, 2n ** 64n, undefined]) assert.throws(() => kit.newActor(bad), RangeError);
  assert.throws(() => hero.equip("clover", 1.5), RangeError);
  assert.throws(() => luck.load("kat.luck", files), /not among the files/);
  assert.throws(() => kit.restore(null), TypeError);
  assert.equal(hero.save(), before);
});

test("the deepest packs do not overflow the host's stack", () => {
  const nested = (inner) => "abs(1 + ".repeat(60) + inner + ")".repeat(60);
  const many = (count, text) => Array.from({ length: count }, (_, i) => text(i));
  const summed = (inner) => "(1 + ".repeat(60) + inner + ")".repeat(60);
  const chain = (wrap, first) => [`rule r0 = ${first}`, ...many(190, (i) => `rule r${i + 1} = ${wrap(`r${i}`)}`)];
  for (const [want, ...lines] of [
    [190 * 60 + 1, ...chain(summed, "sum(d1 until it == 1)"), "rule a = r190"],
    [190 * 60 + 1, ...chain(nested, "d1"), "rule a = last(r190 until it > 0) given it > 0"],
    [1, "state n = 0 in 0..1", ...chain((inner) => `last(${inner} until it == 1)`, "{ set n = 1; d1 }"), "rule a = r190"],
    [190 * 60 + 1, `rule f(n) = if n == 0 then d1 else ${nested("f(n - 1)")}`, "rule a = f(190)"],
    [190 * 60 + 1, "rule r0 = d1", ...many(190, (i) => `rule r${i + 1} = ${nested(`r${i}`)}`), "rule a = r190"],
    [1, ...many(5000, (i) => `rule r${i}(n) = if n == 0 then d1 else r${(i + 1) % 5000}(n - 1)`), "rule a = r0(150)"],
    [990, "rule a = " + many(990, () => "d1").join(" + ")],
    [1, "rule a = " + many(990, () => "d1").join(" * ")],
  ]) {
    const hero = luck.parse("a.luck", lines.join("\n")).newActor(1);
    assert.deepEqual([hero.roll("a"), hero.roll("a"), hero.odds("a").mean], [want, want, want]);
  }
});

test("what was disposed is an error, but actors outlive their pack", () => {
  const pack = luck.parse("a.luck", "rule one = 1"), hero = pack.newActor(1);
  pack[Symbol.dispose]();
  assert.equal(hero.roll("one"), 1);
  hero.dispose();
  hero.dispose();
  fails(() => hero.roll("one"), "bad-handle", "freed");
  fails(() => pack.newActor(1), "bad-handle", "freed");
});
