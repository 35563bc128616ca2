// The odds of the next roll: exact where the runtime can try every way, and otherwise sampled.

import { roll } from "../../export/typescript/runtime/calls.js";
import { LuckError } from "../../export/typescript/runtime/error.js";
import type { Code } from "../../export/typescript/runtime/machine.js";
import type { Num } from "../../export/typescript/runtime/number.js";
import type { List, Value } from "../../export/typescript/runtime/value.js";
import type { Situation } from "./choices.js";
import type { Solver } from "./solver.js";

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

/** The work of a roll besides that of its rule. */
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

/** Returns the outcomes of a roll that finds some values in the effect's memory. */
export function outcomesFrom(solver: Solver, { sources, effect, rule, args }: Situation, memory: List): Outcome[] {
  const start = sources.machine.clone();
  solver.spend(start.cells.length + start.totals.length);
  for (const [i, cell] of effect.memory.entries()) start.cells[cell] = memory[i];
  const withMemory: Code = (m) => [rule.query.run(m), effect.memory.map((cell) => m.cells[cell])];
  return solver.everyWay(start, withMemory, rule.query.slots, args).map(({ value, p }) => {
    const [result, left] = value as [Value, List];
    return { value: result, p, memory: left };
  });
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
