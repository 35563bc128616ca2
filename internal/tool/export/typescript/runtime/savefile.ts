// Reads a save as it was written, before any pack gives it meaning.

import { checksum } from "./checksum.js";
import { fail, refuse } from "./error.js";
import { noTimer } from "./sources.js";
import { read, spell } from "./spelling.js";
import { isList, type Value } from "./value.js";

/** It has rows as their keys, and a fingerprint for each that is of a numbered table. */
export interface SavedValue {
  value: Value;
  prints: string[];
}

export interface SavedTrigger {
  key: string;
  print?: string;
  events: bigint;
  wait: bigint;
  stacks: bigint[];
}

export interface SavedSource {
  name: string;
  copy: number;
  rank: number;
  triggers: SavedTrigger[];
}

export interface Saved {
  game: string;
  seed: bigint;
  /** A row's value is a list of its key and its value. */
  vars: ({ kind: string; name: string } & SavedValue)[];
  rolls: Map<string, bigint>;
  drawn: ({ name: string; copies: number } & SavedValue)[];
  sources: Map<string, SavedSource>;
}

const newestFormat = 2;
const maxLength = 64 << 20;

export function readSave(save: string): Saved {
  if (save.length > maxLength) refuse("this is larger than 64 MB, so it is not read as a save");
  // Git and editors may change line ends, or add a byte-order mark.
  const lines = save.trim().split(/\r?\n/);
  const format = Number(/^luck-save (\d+)$/.exec(lines[0])?.[1]);
  if (!(format >= 1)) fail("this is damaged, or is not a save: it does not start with luck-save and a version");
  if (format > newestFormat) fail(`this save has format ${format}, and this release reads up to ${newestFormat}`);
  const end = lines.pop();
  if (!end?.startsWith("end ")) fail("this save is truncated: its end line is missing");
  if (end !== `end ${checksum(`${lines.join("\n")}\n`)}`) fail("this save is damaged: its checksum does not match");

  const saved: Saved = { game: "", seed: 0n, vars: [], rolls: new Map(), drawn: [], sources: new Map() };
  const seen = new Set<string>();
  for (const line of lines.slice(1)) {
    const subject = readLine(saved, line, format);
    if (subject && seen.has(subject)) malformed();
    seen.add(subject);
  }
  return seen.has("game") && seen.has("seed") ? saved : fail("this save is damaged: it lacks its game or its seed");
}

function malformed(): never {
  fail("this save is damaged: a line is malformed or repeated");
}

const fields = (pattern: RegExp, text: string): string[] => pattern.exec(text)?.slice(1) ?? malformed();
const whole = (word: string, bits: number): bigint =>
  /^\d{1,20}$/.test(word) && BigInt(word) >> BigInt(bits) === 0n ? BigInt(word) : malformed();
const positive = (word: string): number => Number(whole(word, 31)) || malformed();
const time = (word: string): bigint => (word === "-" ? noTimer : whole(word, 63));

function savedValue(text: string): SavedValue {
  const comment = text.slice(text.lastIndexOf("#"));
  return { value: read(text) ?? malformed(), prints: /^#[0-9a-f.,]+$/.test(comment) ? comment.slice(1).split(",") : [] };
}

function savedText(text: string): string {
  const { value } = savedValue(text);
  return typeof value === "string" ? value : malformed();
}

/** Takes one fact, and returns what no other line may be about, or "". */
function readLine(saved: Saved, line: string, format: number): string {
  const [kind, rest] = fields(/^(\w+) (.+)$/s, line);
  switch (kind) {
    case "game":
      saved.game = savedText(rest);
      return kind;
    case "seed":
      saved.seed = whole(rest, 64);
      return kind;
    case "stat":
    case "state":
    case "row": {
      const [name, text] = fields(/^([^ ]+) (.+)$/s, rest);
      const { value, prints } = savedValue(text);
      saved.vars.push({ kind, name, value, prints });
      if (kind !== "row") return `var ${name}`;
      return format >= 2 && isList(value) && value.length === 2 ? `row ${name} ${spell(value[0])}` : malformed();
    }
    case "rolls": {
      const [name, count] = fields(/^(.+) (\d+)$/s, rest);
      saved.rolls.set(savedText(name), whole(count, 64));
      return `rolls ${name}`;
    }
    case "bag": {
      const [name, item, copies] = fields(/^([^ ]+) (.+) (\d+)$/s, rest);
      saved.drawn.push({ name, ...savedValue(item), copies: Number(whole(copies, 63)) });
      return "";
    }
    case "source": {
      const [name, copy, rank] = fields(/^([^ ]+) (\d+) rank (\d+)$/, rest);
      saved.sources.set(`${name} ${copy}`, { name, copy: positive(copy), rank: positive(rank), triggers: [] });
      return `source ${name} ${copy}`;
    }
    case "trigger": {
      const [owner, key, events, wait, left] = fields(
        /^([^ ]+ \d+) ([^ ]+) count (\d+) wait ([^ ]+) stacks((?: [^ ]+){0,1000})$/,
        rest,
      );
      const stacks = left
        .split(" ")
        .slice(1)
        .map((word) => time(word) || malformed());
      const trigger = {
        key: savedText(key),
        print: savedValue(key).prints[0],
        events: whole(events, 64),
        wait: time(wait),
        stacks,
      };
      (saved.sources.get(owner) ?? malformed()).triggers.push(trigger);
      return `trigger ${owner} ${trigger.key}`;
    }
  }
  malformed();
}
