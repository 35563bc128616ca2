// Exact odds, by rolling a rule once for every way that its draws can go.

import type { Chooser } from "./draw.js";
import { refuse } from "./error.js";
import { type Machine, maxWork } from "./machine.js";
import { add, bottom, clamp, mul, type Num, ratio, top } from "./number.js";
import type { Rollable } from "./program.js";
import type { Urn } from "./urn.js";
import { compare, identity, type List, type Value } from "./value.js";

export const maxWays = 100_000;
const maxDraws = 1000;

function tooMany(): never {
  refuse(`this rule can go more than ${maxWays} ways, or take more than ${maxDraws} draws, which is too many to try`);
}

/** One draw of the way that is being tried. */
interface Fork {
  weights: bigint[];
  total: bigint;
  chosen: number;
  /** The probability of the draws before it. */
  before: Num;
}

/** Makes each roll go the next way, depth first. */
class Ways implements Chooser {
  private readonly forks: Fork[] = [];
  private at = 0;
  private branches = 0;

  get probability(): Num {
    const last = this.forks[this.forks.length - 1];
    return last ? mul(last.before, ratio(last.weights[last.chosen], last.total)) : 1;
  }

  /** Returns false once every way has been tried. */
  next(): boolean {
    this.at = 0;
    for (let fork = this.forks.pop(); fork; fork = this.forks.pop()) {
      do fork.chosen++;
      while (fork.weights[fork.chosen] === 0n);
      if (fork.chosen < fork.weights.length) return this.forks.push(fork) > 0;
    }
    return false;
  }

  below(n: Num): Num {
    return this.choose(() => (typeof n === "number" && n <= maxWays ? new Array<bigint>(n).fill(1n) : tooMany()));
  }

  chance(p: Num): boolean {
    const share = clamp(p, 0, 1);
    return this.choose(() => [top(share), bottom(share) - top(share)]) === 0;
  }

  pick(urn: Urn): number {
    return this.choose(() => urn.wholeWeights());
  }

  private choose(weigh: () => bigint[]): number {
    if (this.at === this.forks.length) {
      const weights = weigh();
      this.branches += weights.filter((weight) => weight > 0n).length - 1;
      if (this.branches >= maxWays || this.at === maxDraws) tooMany();
      const total = weights.reduce((sum, weight) => sum + weight);
      this.forks.push({ weights, total, chosen: weights.findIndex((weight) => weight > 0n), before: this.probability });
    }
    return this.forks[this.at++].chosen;
  }
}

/** Returns each result with its probability, least first. The actor stays as it is. */
export function outcomesOf(original: Machine, rule: Rollable, args: List): { value: Value; p: Num }[] {
  const [m, ways] = [original.clone(), new Ways()];
  m.forced = undefined;
  m.chooser = ways;
  const outcomes = new Map<unknown, { value: Value; p: Num }>();
  let work = 0;
  do {
    const value = m.run(rule.query, args, rule);
    m.undo(0);
    const id = identity(value);
    outcomes.set(id, { value, p: m.number(add(outcomes.get(id)?.p ?? 0, ways.probability), "") });
    work += m.work + m.steps;
    if (work > maxWork) refuse("trying every way that this rule can go is too much work");
  } while (ways.next());
  return [...outcomes.values()].sort((a, b) => compare(a.value, b.value));
}
