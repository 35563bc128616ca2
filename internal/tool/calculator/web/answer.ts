// From a situation to the tables that the page shows.

import { attempt, LuckError, refuse } from "../../export/typescript/runtime/error.js";
import { add, compareNums, mul, type Num, sign, toFloat } from "../../export/typescript/runtime/number.js";
import { exactly } from "../../export/typescript/runtime/spelling.js";
import { equal, type List, type Value } from "../../export/typescript/runtime/value.js";
import type { Situation } from "./choices.js";
import { outcomesFrom, sample, withinLimits } from "./outcomes.js";
import { type Part, partsOf } from "./parts.js";
import type { Solver } from "./solver.js";
import type { Look, Spec } from "./spec.js";
import { type Chain, chainOf, chanceWithin } from "./waits.js";
import type { Words } from "./words.js";

export interface Figure {
  value: number;
  /** As a fraction, where that is known. */
  exact?: string;
  isCertain?: boolean;
  /** Only an estimate has one. It holds the true figure 95% of the time. */
  interval?: [low: number, high: number];
}

export interface Table {
  title: string;
  rows: { look: Look; chance: Figure; within?: Figure; amount?: Figure }[];
  mean?: Figure;
}

export interface Answer {
  tables: Table[];
  totals: string[];
  /** The rolls behind the chances, and the runs behind those within some tries. Each is 0 if they are not sampled. */
  sampledRolls: number;
  sampledRuns: number;
  hasWaits: boolean;
  /** Why there are none, unless it is the work. */
  laterError: string;
}

/** The results of the next roll: each once with its probability, or else a sample. */
interface Results {
  values: List;
  weights?: Num[];
}

const z = 1.959964;

/** What is too small for a float does not become 0. */
const exactFigure = (x: Num): Figure => ({
  value: toFloat(x) || sign(x) * Number.MIN_VALUE,
  exact: exactly(x),
  isCertain: x === 1,
});

/** With Wilson's interval. */
function sampledShare(hits: number, runs: number): Figure {
  const middle = (hits + (z * z) / 2) / (runs + z * z);
  const half = (z * Math.sqrt((hits * (runs - hits)) / runs + (z * z) / 4)) / (runs + z * z);
  return { value: hits / runs, interval: [hits === 0 ? 0 : middle - half, hits === runs ? 1 : middle + half] };
}

/** Takes a number for some of the results, by their places. The others have 0. */
function meanOf({ values, weights }: Results, numbers: [place: number, x: Num][]): Figure {
  if (weights) return exactFigure(numbers.reduce<Num>((sum, [i, x]) => add(sum, mul(x, weights[i])), 0));
  const [floats, runs] = [numbers.map(([, x]) => toFloat(x)), values.length];
  const mean = floats.reduce((sum, x) => sum + x, 0) / runs;
  const squares = floats.reduce((sum, x) => sum + (x - mean) ** 2, (runs - floats.length) * mean ** 2);
  const half = z * Math.sqrt(squares / (runs - 1) / runs);
  return { value: mean, interval: [mean - half, mean + half] };
}

function tableOf(part: Part, results: Results): Table {
  const counted = part.rows.map((): [number, Num][] => []);
  results.values.forEach((value, i) => {
    for (const [row, amount] of part.amounts?.(value) ?? part.rowsOf(value).map((row) => [row, 1]))
      counted[row].push([i, amount]);
  });
  const { values, weights } = results;
  const rows = part.rows.map((look, row) => ({
    look,
    chance: weights
      ? exactFigure(counted[row].reduce<Num>((sum, [i]) => add(sum, weights[i]), 0))
      : sampledShare(counted[row].length, values.length),
    amount: part.amounts && meanOf(results, counted[row]),
  }));
  const numbers = part.number && values.map((value, i): [number, Num] => [i, part.number?.(value) ?? 0]);
  return { title: part.title, rows, mean: numbers && meanOf(results, numbers) };
}

function withinIndependent({ value, isCertain, interval }: Figure, tries: number): Figure {
  const within = (p: number): number => 0 - Math.expm1(tries * Math.log1p(-p));
  return { value: within(value), isCertain, interval: interval && [within(interval[0]), within(interval[1])] };
}

function withinChain(solver: Solver, chain: Chain, part: Part, tries: number): Figure[] {
  const rowsHit = chain.map((edges) => edges.map(({ value }) => new Set(part.rowsOf(value))));
  return part.rows.map((_, row) => {
    const hits = rowsHit.map((edges) => edges.map((rows) => rows.has(row)));
    const { p, isCertain } = chanceWithin(solver, chain, hits, tries);
    return { value: p, isCertain };
  });
}

function withinRuns(runs: List[], part: Part): Figure[] {
  const hits = part.rows.map(() => 0);
  for (const run of runs) for (const row of new Set(run.flatMap(part.rowsOf))) hits[row]++;
  return hits.map((count) => sampledShare(count, runs.length));
}

/** Each method may take so much work. */
export function answer(spec: Spec, words: Words, solver: Solver, situation: Situation, tries: number, work: number): Answer {
  const { sources, effect, rule } = situation;
  solver.begin(work);
  const start = effect.memory.map((cell) => sources.machine.cells[cell]);
  const outcomes = withinLimits(() => outcomesFrom(solver, situation, start))?.sort((a, b) => compareNums(b.p, a.p));
  const results: Results = outcomes
    ? { values: outcomes.map(({ value }) => value), weights: outcomes.map(({ p }) => p) }
    : { values: sample(situation, 1, work)?.flat() ?? refuse("these rolls are too slow to sample") };
  const shares = results.weights?.map(toFloat) ?? results.values.map(() => 1 / results.values.length);
  // A later try may give what the first cannot.
  const partsWith = (later: Value[]): Part[] =>
    partsOf(effect, rule.query.body.type, [...results.values, ...later], shares, words);

  function byChain(): { parts: Part[]; waits: Figure[][] } {
    const chain = chainOf(solver, situation, start, tries);
    const parts = partsWith(chain.flat().map(({ value }) => value));
    return { parts, waits: parts.map((part) => withinChain(solver, chain, part, tries)) };
  }

  const isIndependent = effect.memory.length === 0 || tries === 1;
  // A later try may fail where the next cannot, as past the top of a ladder.
  const later = attempt(() => {
    const chained = isIndependent || !outcomes ? undefined : withinLimits(byChain);
    return { chained, runs: isIndependent || chained ? undefined : withinLimits(() => sample(situation, tries, work)) };
  });
  const { chained, runs } = later instanceof LuckError ? { chained: undefined, runs: undefined } : later;
  const parts = chained?.parts ?? partsWith(runs?.flat() ?? []);
  const tables = parts.map((part, i) => {
    const table = tableOf(part, results);
    const waits = chained?.waits[i] ?? (runs && withinRuns(runs, part));
    for (const [j, row] of table.rows.entries()) row.within = isIndependent ? withinIndependent(row.chance, tries) : waits?.[j];
    if (part.amounts) table.rows.sort((a, b) => b.chance.value - a.chance.value);
    return table;
  });
  return {
    tables,
    totals: totalsOf(spec, words, situation),
    sampledRolls: outcomes ? 0 : results.values.length,
    sampledRuns: runs?.length ?? 0,
    hasWaits: isIndependent || (chained ?? runs) !== undefined,
    laterError: later instanceof LuckError ? later.message : "",
  };
}

/** Words the stats that sources have changed. */
function totalsOf(spec: Spec, words: Words, { sources }: Situation): string[] {
  const { totals, program } = sources.machine;
  return spec.totals
    .filter(
      ({ index }) => !equal(totals[index], (sources.bases.get(program.stats[index]) ?? program.stats[index].start) as Value),
    )
    .map(({ index, label, unit }) => `${label} ${words.look(totals[index], unit).label}`);
}
