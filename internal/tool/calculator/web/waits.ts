// The chance of a result within so many tries, when each roll can change the next.

import { toFloat } from "../../export/typescript/runtime/number.js";
import { identity, type List, type Value } from "../../export/typescript/runtime/value.js";
import type { Situation } from "./choices.js";
import { outcomesFrom } from "./outcomes.js";
import type { Solver } from "./solver.js";

/** For each memory that the tries can find, where a roll leads. The first is that of the start. */
export type Chain = { value: Value; p: number; next: number }[][];

export function chainOf(solver: Solver, situation: Situation, start: List, tries: number): Chain {
  const found = [{ memory: start, rolls: 0 }];
  const places = new Map([[identity(start), 0]]);
  const chain: Chain = [];
  for (const { memory, rolls } of found) {
    if (rolls === tries) break;
    chain.push(
      outcomesFrom(solver, situation, memory).map(({ value, p, memory: left }) => {
        const id = identity(left);
        if (!places.has(id)) places.set(id, found.push({ memory: left, rolls: rolls + 1 }) - 1);
        return { value, p: toFloat(p), next: places.get(id) as number };
      }),
    );
  }
  return chain;
}

/** How many steps of the loop below take the time of one unit of work. */
const stepsPerWork = 8;

/**
 * Follows the share of players who have had no hit yet. Whether any are left is
 * followed apart from that, since a share can be too small for a float.
 */
export function chanceWithin(solver: Solver, chain: Chain, hits: boolean[][], tries: number): { p: number; isCertain: boolean } {
  const steps = chain.reduce((sum, edges) => sum + edges.length, 0);
  let waiting = new Map([[0, 1]]);
  let p = 0;
  for (let i = 0; i < tries && waiting.size > 0; i++) {
    solver.spend((waiting.size * steps) / chain.length / stepsPerWork);
    const later = new Map<number, number>();
    for (const [place, share] of waiting) {
      chain[place].forEach((edge, j) => {
        if (hits[place][j]) p += share * edge.p || Number.MIN_VALUE;
        else later.set(edge.next, (later.get(edge.next) ?? 0) + share * edge.p);
      });
    }
    waiting = later;
  }
  return waiting.size === 0 ? { p: 1, isCertain: true } : { p, isCertain: false };
}
