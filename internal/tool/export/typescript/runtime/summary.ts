import { toGame, type Value } from "./convert.js";
import { add, isNum, less, mul, type Num, sub, toFloat } from "./number.js";
import { exactly } from "./spelling.js";
import type { Value as Inner } from "./value.js";

/** One possible result. */
export interface Outcome<T = Value> {
  value: T;
  p: number;
  /** The probability in lowest terms, such as "25/69". */
  exact: string;
}

/** The distribution of a rule. What does not apply is null. */
export interface Odds<T = Value> {
  /** Least first. */
  outcomes: Outcome<T>[];
  /** The probability of true, for a bool. */
  chance: number | null;
  mean: number | null;
  sd: number | null;
  min: number | null;
  max: number | null;
  /** The least value whose cumulative probability reaches each percentage. */
  quantiles: { 50?: number; 90?: number; 95?: number; 99?: number };
}

export function summarise(exact: { value: Inner; p: Num }[]): Odds {
  const outcomes = exact.map(({ value, p }) => ({ value: toGame(value), p: toFloat(p), exact: exactly(p) }));
  const [first, last] = [outcomes[0], outcomes[outcomes.length - 1]];
  const odds: Odds = { outcomes, chance: null, mean: null, sd: null, min: null, max: null, quantiles: {} };
  if (typeof exact[0].value === "boolean") odds.chance = last.value ? last.p : 0;
  if (!isNum(exact[0].value)) return odds;

  let [mean, square, below]: Num[] = [0, 0, 0];
  for (const { value, p } of exact as { value: Num; p: Num }[]) {
    mean = add(mean, mul(value, p));
    square = add(square, mul(mul(value, value), p));
    below = add(below, mul(p, 100));
    for (const percent of [50, 90, 95, 99] as const) if (!less(below, percent)) odds.quantiles[percent] ??= toFloat(value);
  }
  return {
    ...odds,
    mean: toFloat(mean),
    sd: Math.sqrt(toFloat(sub(square, mul(mean, mean)))),
    min: first.value as number,
    max: last.value as number,
  };
}
