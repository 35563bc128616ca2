// Makes the calls that bindings/internal/replay writes, and prints their answers in its notation.

import { readFileSync } from "node:fs";
import { Exact, LuckError, start } from "@luck-engine/luck";

const STATUSES = { failed: 1, limit: 2, "bad-handle": 3, internal: 4 };
const luck = await start();
const packs = [];
const actors = [];
let words;

const word = () => words.next().value;
const integer = () => Number(word());
const number = () => Buffer.from(word(), "hex").readDoubleBE();
const text = () => Buffer.from(word().slice(1), "hex").toString();
const several = (read) => Array.from({ length: integer() }, read);
const named = (read) => Object.fromEntries(several(() => [text(), read()]));
const value = () => readers[word()]();

const readers = {
  number,
  text,
  whole: () => BigInt(word()),
  ratio: () => new Exact(`${word()}/${word()}`),
  bool: () => word() === "1",
  list: () => several(value),
  record: () => named(value),
};

const encode = (string) => `x${Buffer.from(string).toString("hex")}`;

function show(answer) {
  if (answer === undefined || answer === null) return "none";
  if (typeof answer === "boolean") return `bool ${Number(answer)}`;
  if (typeof answer === "string") return `text ${encode(answer)}`;
  if (typeof answer === "bigint") return `seed ${answer}`;
  if (typeof answer === "number") {
    const bits = Buffer.alloc(8);
    bits.writeDoubleBE(answer);
    return `number ${bits.toString("hex")}`;
  }
  if (Array.isArray(answer)) return ["list", answer.length, ...answer.map(show)].join(" ");
  const fields = Object.entries(answer).map(([name, field]) => `${encode(name)} ${show(field)}`);
  return ["record", fields.length, ...fields].join(" ");
}

const calls = {
  load(slot) {
    const files = named(text);
    packs[slot] = luck.load(Object.keys(files)[0], files);
  },
  new(slot) {
    actors[slot] = packs[integer()].newActor(BigInt(word()));
  },
  restore(slot) {
    const { actor, notes } = packs[integer()].restore(text());
    actors[slot] = actor;
    return notes;
  },
  clone(slot) {
    actors[slot] = actors[integer()].clone();
  },
  unload: (slot) => packs[slot].dispose(),
  free: (slot) => actors[slot].dispose(),
  seed: () => luck.seed(BigInt(word()), text()),
  save: (slot) => actors[slot].save(),
  buffs: (slot) => actors[slot].buffs(),
  get: (slot) => actors[slot].get(text()),
  set: (slot) => actors[slot].set(text(), value()),
  equip: (slot) => actors[slot].equip(text(), integer(), integer()),
  fire: (slot) => actors[slot].fire(text()),
  advance: (slot) => actors[slot].advance(number()),
  roll: (slot) => actors[slot].roll(text(), ...several(value)),
  many: (slot) => actors[slot].rollMany(text(), integer(), ...several(value)),
  odds: (slot) => actors[slot].odds(text()),
};

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  words = line.split(" ").values();
  try {
    console.log(show(calls[word()](integer())));
  } catch (error) {
    if (!(error instanceof LuckError)) throw error;
    console.log(`error ${STATUSES[error.code]} ${encode(error.message)}`);
  }
}
