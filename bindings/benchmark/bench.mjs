import { readFileSync } from "node:fs";
import { start } from "@luck-engine/luck";

const CALLS = 2000;

// An empty call needs the engine's own exports.
let free;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = (...args) => instantiate(...args).then((instance) => (({ free } = instance.exports), instance));

function measure(call, times = CALLS) {
  let best = Infinity;
  for (let round = 0; round < 200; round++) {
    const began = performance.now();
    for (let i = 0; i < times; i++) call();
    best = Math.min(best, performance.now() - began);
  }
  return Math.round((best * 1e6) / CALLS);
}

const files = Object.fromEntries(["kit.luck", "parts/ores.luck", "parts/ores.csv"].map((name) => [name, readFileSync(name)]));
const hero = (await start()).load("kit.luck", files).newActor(1);
console.log([
  measure(() => free(0n)), measure(() => hero.roll("crit")), measure(() => hero.roll("ore")),
  measure(() => hero.roll("twice", 4)), measure(() => hero.roll("dig")), measure(() => hero.rollMany("crit", CALLS), 1),
].join(" "));
