// Between a game's values and the language's.

import { fail, refuse } from "./error.js";
import { bits, fromFloat, isNum, maxBits, reduced, toFloat } from "./number.js";
import { readNumber, recordOf } from "./spelling.js";
import { byteLength, type Value as Inner, isList, keyOf, maxItems, maxSteps, maxTextBytes, Rec } from "./value.js";

/** What a rule gives. A number is the nearest there is, and a table's row is its key. */
export type Value = number | boolean | string | Value[] | { [field: string]: Value };

/**
 * What a game passes. A number keeps 7 significant digits and all whole ones;
 * a bigint and an {@link Exact} are not rounded.
 */
export type Input = number | bigint | boolean | string | Exact | readonly Input[] | { readonly [field: string]: Input };

/** A number that a game passes. */
export type Amount = number | bigint | Exact;

/** A number without rounding, written as "1/3" or "12.5%". */
export class Exact {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** A whole number from 0 to 2^64 - 1; a negative one counts back from 2^64. Beyond 2^53 it must be a bigint. */
export type Seed = number | bigint;

export function seedBits(seed: Seed): bigint {
  const isExact = typeof seed === "bigint" || Number.isSafeInteger(seed);
  return isExact
    ? BigInt.asUintN(64, BigInt(seed))
    : fail(`a seed must be a whole number, and a bigint beyond 2^53, but this is ${seed}`);
}

export function toGame(value: Inner): Value {
  if (typeof value !== "object") return value;
  const v = keyOf(value);
  if (isNum(v)) return toFloat(v);
  if (v instanceof Rec) return Object.fromEntries(v.shape.written.map((i) => [v.shape.names[i], toGame(v.fields[i])]));
  return isList(v) ? v.map(toGame) : (v as string | boolean);
}

export const fromGame = (input: Input): Inner => (Number.isSafeInteger(input) ? (input as number) + 0 : fromAny(input));

function fromAny(whole: Input): Inner {
  let parts = 0;
  const limited = <T>(isTooLarge: boolean, v: T): T => (isTooLarge ? refuse("the value is larger than a pack can hold") : v);

  function convert(input: Input, depth: number): Inner {
    limited(parts++ > maxSteps || depth > 200, input);
    if (typeof input === "boolean") return input;
    if (typeof input === "number") return Number.isFinite(input) ? fromFloat(input) : fail(`${input} is not a value`);
    if (typeof input === "string")
      return /\p{Cs}/u.test(input) ? fail("the text is not Unicode") : limited(byteLength(input) > maxTextBytes, input);
    if (typeof input === "bigint" || input instanceof Exact) {
      const x = typeof input === "bigint" ? reduced(input) : (readNumber(input.text) ?? fail(`${input.text} is not a number`));
      return limited(bits(x) > maxBits, x);
    }
    if (typeof input !== "object" || input === null) fail(`${input} is not a value`);
    const values = Object.values(input as Record<string, Input>);
    const converted = limited(values.length > maxItems, values).map((part) => convert(part, depth + 1));
    return Array.isArray(input) ? converted : recordOf(Object.keys(input), converted);
  }

  return convert(whole, 0);
}
