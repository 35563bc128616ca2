// Answers the calls that internal/tool/export/agree makes.

import { readFileSync } from "node:fs";
import * as calls from "../runtime/calls.js";
import { compileProgram } from "../runtime/compile.js";
import { decodeText, readProgram } from "../runtime/data.js";
import { attempt, LuckError } from "../runtime/error.js";
import { Machine } from "../runtime/machine.js";
import { outcomesOf } from "../runtime/odds.js";
import { find, type Program, type Source } from "../runtime/program.js";
import { restore } from "../runtime/restore.js";
import { writeSave } from "../runtime/save.js";
import { noTimer, Sources } from "../runtime/sources.js";
import { exactly, read, spell } from "../runtime/spelling.js";
import type { Value } from "../runtime/value.js";

let program: Program;
let actor: Sources;

function buffs(): string[] {
  return actor.held.flatMap(({ source, copy, buffs }) =>
    buffs.flatMap(({ stacks }, i) => {
      const left = stacks.includes(noTimer) ? noTimer : stacks.reduce((a, b) => (a > b ? a : b), 0n);
      return stacks.length > 0 ? [`${source.name} ${copy} ${i + 1} ${stacks.length} ${left}`] : [];
    }),
  );
}

function answer(verb: string, words: string[]): string | undefined {
  const name = decodeText(words[0] ?? "");
  const values = (): Value[] => words.slice(1).map((word) => read(decodeText(word)) as Value);
  switch (verb) {
    case "load":
      program = readProgram(words.join(" "));
      compileProgram(program);
      break;
    case "new":
      actor = new Sources(new Machine(program, BigInt(words[0])));
      break;
    case "restore": {
      const { sources, notes } = restore(program, name);
      actor = sources;
      return notes.map((note) => `${note.kind} ${note.name}`).join(", ");
    }
    case "clone":
      actor = actor.clone();
      break;
    case "save":
      return writeSave(actor);
    case "set":
      calls.set(actor, calls.findVariable(program, name), values()[0]);
      break;
    case "get":
      return spell(calls.get(actor.machine, calls.findVariable(program, name)));
    case "equip":
      actor.equip(find<Source>(program, name, "source"), Number(words[1]), Number(words[2]));
      break;
    case "fire":
      actor.fire(find(program, name, "event"));
      break;
    case "advance":
      actor.advance(BigInt(words[0]));
      break;
    case "buffs":
      return buffs().join(", ");
    case "roll":
      return spell(calls.roll(actor.machine, calls.findRule(program, name), values()));
    case "force":
      calls.force(actor.machine, calls.findRule(program, name), values());
      break;
    case "odds":
      return outcomesOf(actor.machine, calls.findRule(program, name), [])
        .map(({ value, p }) => `${spell(value)}=${exactly(p)}`)
        .join(", ");
  }
  return undefined;
}

const token = (text: string): string =>
  `'${text.replace(/[^\w.,:!()[\]+=-]/g, (unit) => (unit === " " ? "~" : `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`))}`;

const answers = readFileSync(0, "utf8")
  .trimEnd()
  .split("\n")
  .map((line) => {
    const [verb, ...words] = line.split(" ");
    const result = attempt(() => answer(verb, words));
    if (result instanceof LuckError) return result.code === "limit" ? "limit" : `error ${result.place}`.trim();
    return result === undefined ? "ok" : `ok ${token(result)}`;
  });
console.log(answers.join("\n"));
