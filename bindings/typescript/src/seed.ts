import type { Seed } from "./types.js";

/** @internal */
export function seedBits(seed: Seed): bigint {
  if (typeof seed === "bigint" ? seed < -(2n ** 63n) || seed >= 2n ** 64n : !Number.isSafeInteger(seed)) {
    throw new RangeError(`a seed is a safe integer or a bigint of 64 bits, not ${seed}`);
  }
  return BigInt(seed);
}
