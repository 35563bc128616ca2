// What the reader has chosen, and the actor that it describes.

import { attempt, LuckError } from "../../export/typescript/runtime/error.js";
import { Machine } from "../../export/typescript/runtime/machine.js";
import { accept, atRank, type Program, type Rollable, type Variable } from "../../export/typescript/runtime/program.js";
import { noTimer, Sources } from "../../export/typescript/runtime/sources.js";
import { read } from "../../export/typescript/runtime/spelling.js";
import type { List, Type, Value } from "../../export/typescript/runtime/value.js";
import type { Control, Effect, Spec } from "./spec.js";

/** Texts by key, as the address has them. Any may be missing or wrong, and then the default holds. */
export type Choices = Map<string, string>;

// No name in a pack has a hyphen.
export const effectKey = "odds-of";
export const triesKey = "within-tries";
export const mostTries = 100_000;
export const usualTries = 10;

export const copyKey = (source: Control, copy: number): string => (copy === 1 ? source.key : `${source.key}-${copy}`);
export const buffKey = (source: Control, copy: number, trigger: number): string => `${copyKey(source, copy)}-buff${trigger + 1}`;

/** Reads a whole number from 0 to most. Anything else is 0. */
export function countIn(text: string | undefined, most: number): number {
  return /^\d+$/.test(text ?? "") && Number(text) <= most ? Number(text) : 0;
}

export const triesOf = (choices: Choices): number => countIn(choices.get(triesKey), mostTries) || usualTries;

export const effectOf = (spec: Spec, choices: Choices): Effect =>
  spec.effects.find(({ name }) => name === choices.get(effectKey)) ?? spec.effects[0];

export const ruleOf = (program: Program, effect: Effect): Rollable => program.byName.get(effect.name) as Rollable;

export function controlsOf(spec: Spec, effect: Effect): Control[] {
  const keys = new Set(effect.controls);
  return spec.controls.filter(({ key }) => keys.has(key));
}

export function variableOf(program: Program, effect: Effect, { kind, index }: Control): Variable {
  return (kind === "stat" ? program.stats : kind === "state" ? program.cells : ruleOf(program, effect).params)[index];
}

const isText = (type: Type): boolean => (type.kind === "row" ? isText(type.table.columns[0].type) : type.kind === "text");

/** Returns undefined for what the pack does not allow. */
export function readChoice(variable: Variable, text: string | undefined): Value | undefined {
  const value = text === undefined || isText(variable.type) ? text : read(text);
  const accepted = value === undefined ? value : attempt(() => accept(variable, value));
  return accepted instanceof LuckError ? undefined : accepted;
}

/** An actor, and what it is to roll. */
export interface Situation {
  sources: Sources;
  effect: Effect;
  rule: Rollable;
  args: List;
}

export function situationOf(spec: Spec, program: Program, choices: Choices, seed: bigint): Situation {
  const effect = effectOf(spec, choices);
  const sources = new Sources(new Machine(program, seed));
  const args: Value[] = [];
  for (const control of controlsOf(spec, effect)) {
    if (control.kind === "source") {
      equip(sources, control, choices);
      continue;
    }
    const variable = variableOf(program, effect, control);
    const value = (readChoice(variable, choices.get(control.key)) ??
      variable.start ??
      readChoice(variable, control.start)) as Value;
    if (control.kind === "stat") sources.bases.set(variable, value);
    else if (control.kind === "state") sources.machine.cells[control.index] = value;
    else args[control.index] = value;
  }
  sources.pass(0n);
  return { sources, effect, rule: ruleOf(program, effect), args };
}

function equip(sources: Sources, control: Control, choices: Choices): void {
  const source = sources.machine.program.sources[control.index];
  for (let copy = 1; copy <= source.copies; copy++) {
    const rank = countIn(choices.get(copyKey(control, copy)), source.ranks);
    if (rank === 0) continue;
    sources.setRank(source, rank, copy).buffs.forEach((buff, i) => {
      const stacks = countIn(choices.get(buffKey(control, copy, i)), atRank(buff.trigger.stacks, rank));
      buff.stacks = new Array<bigint>(stacks).fill(noTimer);
    });
  }
}
