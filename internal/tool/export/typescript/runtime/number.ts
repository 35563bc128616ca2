// Exact fractions. Each has one form: a safe integer is a plain number, and any
// other is Small if both its parts are safe, or else Big. All are in lowest terms.

import { refuse } from "./error.js";

export class Small {
  readonly n: number;
  readonly d: number;

  constructor(n: number, d: number) {
    this.n = n;
    this.d = d;
  }
}

export class Big {
  readonly n: bigint;
  readonly d: bigint;

  constructor(n: bigint, d: bigint) {
    this.n = n;
    this.d = d;
  }
}

export type Num = number | Small | Big;

export const maxBits = 65536;
const safe = Number.MAX_SAFE_INTEGER;
const bigSafe = BigInt(safe);

const fits = (x: number): boolean => x <= safe && x >= -safe;
export const isNum = (x: unknown): x is Num => typeof x === "number" || x instanceof Small || x instanceof Big;
export const isWhole = (x: Num): boolean => typeof x === "number" || x.d === 1n;
export const top = (x: Num): bigint => BigInt(typeof x === "number" ? x : x.n);
export const bottom = (x: Num): bigint => (typeof x === "number" ? 1n : BigInt(x.d));
const smallTop = (x: number | Small): number => (typeof x === "number" ? x : x.n);
const smallBottom = (x: number | Small): number => (typeof x === "number" ? 1 : x.d);

export function tooLarge(place = ""): never {
  refuse(`this number needs more than ${maxBits} bits`, place);
}

function small(n: number, d: number): Num {
  let a = Math.abs(n);
  for (let b = d; b !== 0; ) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a === d ? n / a + 0 : new Small(n / a, d / a); // adding 0 mends -0
}

export function gcd(x: bigint, y: bigint): bigint {
  let [a, b] = [x < 0n ? -x : x, y];
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

/** Takes a fraction in lowest terms. */
export function reduced(n: bigint, d = 1n): Num {
  if (n > bigSafe || n < -bigSafe || d > bigSafe) return new Big(n, d);
  return d === 1n ? Number(n) : new Small(Number(n), Number(d));
}

/** Takes any fraction with d above 0. */
export function ratio(n: bigint, d: bigint): Num {
  const common = gcd(n, d);
  return reduced(n / common, d / common);
}

export function sign(x: Num): number {
  const n = typeof x === "number" ? x : x.n;
  return n > 0 ? 1 : n < 0 ? -1 : 0;
}

export function neg(x: Num): Num {
  if (typeof x === "number") return 0 - x;
  return x instanceof Small ? new Small(-x.n, x.d) : new Big(-x.n, x.d);
}

export const abs = (x: Num): Num => (sign(x) < 0 ? neg(x) : x);

export function add(x: Num, y: Num): Num {
  if (typeof x === "number" && typeof y === "number" && fits(x + y)) return x + y;
  if (!(x instanceof Big || y instanceof Big)) {
    const left = smallTop(x) * smallBottom(y);
    const right = smallTop(y) * smallBottom(x);
    const d = smallBottom(x) * smallBottom(y);
    if (fits(left) && fits(right) && fits(left + right) && fits(d)) return small(left + right, d);
  }
  // Only a factor that the denominators share can cancel.
  const shared = gcd(bottom(x), bottom(y));
  const n = top(x) * (bottom(y) / shared) + top(y) * (bottom(x) / shared);
  const common = gcd(n, shared);
  return n === 0n ? 0 : reduced(n / common, (bottom(x) / shared) * (bottom(y) / common));
}

export const sub = (x: Num, y: Num): Num => add(x, neg(y));

export function mul(x: Num, y: Num): Num {
  if (!(x instanceof Big || y instanceof Big)) {
    const n = smallTop(x) * smallTop(y);
    const d = smallBottom(x) * smallBottom(y);
    if (fits(n) && fits(d)) return d === 1 ? n + 0 : small(n, d);
  }
  const [a, b] = [gcd(top(x), bottom(y)), gcd(top(y), bottom(x))];
  return reduced((top(x) / a) * (top(y) / b), (bottom(x) / b) * (bottom(y) / a));
}

/** x must not be 0. */
export function invert(x: Num): Num {
  if (x instanceof Big) return x.n < 0n ? new Big(-x.d, -x.n) : new Big(x.d, x.n);
  const [n, d] = [sign(x) * smallBottom(x), Math.abs(smallTop(x))];
  return d === 1 ? n : new Small(n, d);
}

export const div = (x: Num, y: Num): Num => mul(x, invert(y));

export function compareNums(x: Num, y: Num): number {
  if (typeof x === "number" && typeof y === "number") return x - y;
  if (!(x instanceof Big || y instanceof Big)) {
    const left = smallTop(x) * smallBottom(y);
    const right = smallTop(y) * smallBottom(x);
    if (fits(left) && fits(right)) return left - right;
  }
  const excess = top(x) * bottom(y) - top(y) * bottom(x);
  return excess > 0n ? 1 : excess < 0n ? -1 : 0;
}

export const less = (x: Num, y: Num): boolean => compareNums(x, y) < 0;
export const clamp = (x: Num, lo: Num, hi: Num): Num => (less(x, lo) ? lo : less(hi, x) ? hi : x);

export function floor(x: Num): Num {
  if (typeof x === "number") return x;
  if (x instanceof Small) return (x.n - (x.n % x.d)) / x.d - (x.n < 0 ? 1 : 0);
  return x.d === 1n ? x : reduced(x.n / x.d - (x.n < 0n ? 1n : 0n));
}

export const ceil = (x: Num): Num => neg(floor(neg(x)));
export const trunc = (x: Num): Num => (sign(x) < 0 ? ceil(x) : floor(x));
/** Halves go away from zero. */
export const round = (x: Num): Num => (typeof x === "number" ? x : trunc(add(x, new Small(sign(x), 2))));
export const roundTo = (x: Num, unit: Num): Num => mul(round(div(x, unit)), unit);

export function bitLength(n: bigint): number {
  const hex = (n < 0n ? -n : n).toString(16);
  return 4 * hex.length + 28 - Math.clz32(Number.parseInt(hex[0], 16));
}

/** The length of the longer part. */
export const bits = (x: Num): number => Math.max(bitLength(top(x)), bitLength(bottom(x)));

/** x to a whole power. x must not be 0 if that is negative. */
export function powWhole(x: Num, times: Num, place = ""): Num {
  if (times === 0) return 1;
  if (sign(times) < 0) return powWhole(invert(x), neg(times), place);
  if (bits(x) === 1) return top(times) % 2n === 0n ? abs(x) : x;
  if (typeof times !== "number" || (bits(x) - 1) * times > maxBits) tooLarge(place);
  return reduced(top(x) ** BigInt(times), bottom(x) ** BigInt(times));
}

/** The nearest float, or an infinity. */
export function toFloat(x: Num): number {
  if (typeof x === "number") return x;
  if (x instanceof Small) return x.n / x.d;
  const shift = 66 - bitLength(x.n) + bitLength(x.d);
  const size = x.n < 0n ? -x.n : x.n;
  const [n, d] = shift > 0 ? [size << BigInt(shift), x.d] : [size, x.d << BigInt(-shift)];
  // A last bit for the remainder keeps this from being rounded twice.
  const digits = Number((n / d) | (n % d === 0n ? 0n : 1n));
  return sign(x) * digits * 2 ** -(shift >> 1) * 2 ** ((shift >> 1) - shift);
}

/** Keeps 7 significant digits, which is all that a float32 holds, and every whole one. */
export function fromFloat(f: number): Num {
  const size = Math.abs(f);
  if (size >= 1e6 || Number.isInteger(f)) return size <= safe ? Math.sign(f) * Math.round(size) + 0 : reduced(BigInt(f));
  const [mantissa, exponent] = size.toExponential(6).split("e");
  let digits = Math.round(Number(mantissa) * 1e6);
  // At an exact half JavaScript rounds up, and Go to the even digit.
  if (digits % 2 === 1 && /^.{8}50*e/.test(size.toExponential(40))) digits--;
  return mul(Math.sign(f) * digits, powWhole(10, Number(exponent) - 6));
}
