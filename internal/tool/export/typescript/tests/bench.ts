// Times four rules against hand-written floats with mulberry32: the best of 200 alternating turns each.

import { pack } from "./bench/index.js";
import * as starship from "./starship/index.js";

let state = 7;
function random(): number {
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), 1 | state);
  t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
}

const player = { luck: 50, dry: 0 };
const rarities = pack.table<{ rarity: string; weight: number; bias: number }>("rarities");
const d6 = (): number => Math.floor(random() * 6) + 1;

function rarity(): string {
  let rest = 0;
  for (const row of rarities) rest += row.weight * (1 + player.luck * row.bias);
  rest *= random();
  for (const row of rarities) {
    rest -= row.weight * (1 + player.luck * row.bias);
    if (rest < 0) return row.rarity;
  }
  return rarities[0].rarity;
}

function wish(): boolean {
  const won = random() < 0.006 + Math.max(0, player.dry - 72) * 0.06;
  player.dry = won ? 0 : player.dry + 1;
  return won;
}

const actor = pack.newActor(7);
const cases: [string, () => unknown, () => unknown][] = [
  ["crit", () => actor.crit(), () => random() < 0.05 + player.luck * 0.001],
  ["3d6 + 2", () => actor.damage(), () => d6() + d6() + d6() + 2],
  ["rarity", () => actor.rarity(), rarity],
  ["soft pity", () => actor.wish(), wish],
];

function nanoseconds(roll: () => unknown): number {
  const [rolls, start] = [5000, performance.now()];
  for (let i = 0; i < rolls; i++) roll();
  return (1e6 * (performance.now() - start)) / rolls;
}

// Other rules come first, or inlining would flatter these.
const ship = starship.pack.newActor(1);
for (const rule of Object.values(starship.Rules)) if (rule.text !== "rarity_weight") ship.rollMany<unknown>(rule, 2000);

const best = cases.map(() => [Infinity, Infinity]);
for (let turn = 0; turn < 200; turn++) {
  for (const [i, [, ...rolls]] of cases.entries())
    best[i] = rolls.map((roll, side) => Math.min(best[i][side], nanoseconds(roll)));
}
for (const [i, [ours, theirs]] of best.entries()) {
  console.log(`${cases[i][0]}: ${ours.toFixed(0)} ns, ${(ours / theirs).toFixed(1)} times hand-written`);
}
console.log(`geometric mean: ${(best.reduce((all, [ours, theirs]) => (all * ours) / theirs, 1) ** 0.25).toFixed(1)} times`);
