// The odds of the next roll: exact where the runtime can try every way, and otherwise sampled.

import { roll } from "../../export/typescript/runtime/calls.js";
import { LuckError, refuse } from "../../export/typescript/runtime/error.js";
import type { Code, Machine } from "../../export/typescript/runtime/machine.js";
import type { Num } from "../../export/typescript/runtime/number.js";
import { outcomesOf } from "../../export/typescript/runtime/odds.js";
import type { Rollable } from "../../export/typescript/runtime/program.js";
import { Urn } from "../../export/typescript/runtime/urn.js";
import { identity, type List, type Value } from "../../export/typescript/runtime/value.js";
import type { Situation } from "./choices.js";

export interface Outcome {
  value: Value;
  /** Its probability. */
  p: Num;
  /** What it leaves in the cells of the effect's memory. */
  memory: List;
}

/** Fewer than these say too little. */
const fewestRuns = 30;
const mostRuns = 100_000;

// The work of a way or a roll besides that of its rule.
const workOfWay = 200;
const workOfRoll = 20;

/** Returns what a call gives, or undefined if it meets a limit. */
export function withinLimits<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof LuckError && error.code === "limit") return undefined;
    throw error;
  }
}

/** Finds exact odds until its work is spent. It counts work and not time, so that an address gives the same figures everywhere. */
export class Solver {
  private readonly situation: Situation;
  private workLeft: number;
  private readonly solvedCalls = new Map<Rollable, Code>();

  /** Each call of a memoryless rule is solved once and then taken as one draw, which spares most ways. */
  constructor(situation: Situation, memoryless: number[], work: number) {
    this.situation = situation;
    this.workLeft = work;
    for (const index of memoryless) {
      const rule = situation.sources.machine.program.rules[index];
      this.solvedCalls.set(rule, this.asOneDraw(rule));
    }
  }

  spend(work: number): void {
    this.workLeft -= work;
    if (this.workLeft < 0) refuse("this is too much work");
  }

  /** Returns the outcomes of a roll that finds some values in the effect's memory. */
  outcomes(memory: List): Outcome[] {
    const { sources, effect, rule, args } = this.situation;
    const start = sources.machine.clone();
    this.spend(start.cells.length + start.totals.length);
    for (const [i, cell] of effect.memory.entries()) start.cells[cell] = memory[i];
    const { run } = rule.query;
    const withMemory: Code = (m) => [run(m), effect.memory.map((cell) => m.cells[cell])];
    this.swapCalls();
    try {
      return this.everyWay(start, rule, withMemory, args).map(({ value, p }) => {
        const [result, left] = value as [Value, List];
        return { value: result, p, memory: left };
      });
    } finally {
      this.swapCalls();
    }
  }

  private swapCalls(): void {
    for (const [rule, code] of this.solvedCalls) {
      this.solvedCalls.set(rule, rule.query.run);
      rule.query.run = code;
    }
  }

  private everyWay(start: Machine, rule: Rollable, code: Code, args: List): { value: Value; p: Num }[] {
    const run: Code = (m) => {
      const value = code(m);
      this.spend(workOfWay + m.work + workOfRoll * m.steps);
      return value;
    };
    return outcomesOf(start, { ...rule, query: { ...rule.query, run } }, args);
  }

  private asOneDraw(rule: Rollable): Code {
    const { run } = rule.query;
    const solved = new Map<unknown, { values: List; urn: Urn }>();
    return (m) => {
      const args = m.stack.slice(m.frame, m.frame + rule.params.length);
      let odds = solved.get(identity(args));
      if (!odds) {
        const outcomes = this.everyWay(m, rule, run, args);
        const weights = outcomes.map(({ p }) => p);
        odds = { values: outcomes.map(({ value }) => value), urn: new Urn(weights, false) };
        solved.set(identity(args), odds);
      }
      return odds.values[m.chooser.pick(odds.urn)];
    };
  }
}

/** Returns the results of runs of so many rolls, each from the same start, or undefined if the work allows too few. */
export function sample({ sources, rule, args }: Situation, rolls: number, work: number): List[] | undefined {
  const m = sources.machine.clone();
  const runs: List[] = [];
  // A run that is begun is ended, since long ones must not be left out.
  for (let spent = 0; spent < work && runs.length < mostRuns; ) {
    m.cells = sources.machine.cells.slice();
    const results: Value[] = [];
    while (results.length < rolls) {
      results.push(roll(m, rule, args));
      spent += workOfRoll + m.work + m.steps;
      if (spent > 2 * work) return undefined;
    }
    runs.push(results);
  }
  return runs.length < fewestRuns ? undefined : runs;
}
