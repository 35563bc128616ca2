// These give the true value, rounded to 9 significant digits. Floats answer when their
// error cannot reach a rounding boundary, and otherwise ever longer fixed point does.

import { refuse } from "./error.js";
import * as num from "./number.js";
import { bitLength, bottom, type Num, top } from "./number.js";

const significant = 9;
const floatError = 1e-14;

/** A fraction that need not be in lowest terms, with d above 0. */
type Fraction = [n: bigint, d: bigint];

const scaled = ([n, d]: Fraction, base: bigint, power: number): Fraction =>
  power < 0 ? [n, d * base ** BigInt(-power)] : [n * base ** BigInt(power), d];

/** Returns floor(log10 |x|). */
function magnitude([n, d]: Fraction): number {
  for (let e = Math.ceil((bitLength(n) - bitLength(d) + 1) * Math.log10(2)); ; e--) {
    const [a, b] = scaled([n < 0n ? -n : n, d], 10n, -e);
    if (a >= b) return e;
  }
}

const decimal = (digits: bigint, exponent: number): Num => num.ratio(...scaled([digits, 1n], 10n, exponent));

function roundSignificant(x: Fraction): Num {
  const exponent = magnitude(x) - significant + 1;
  const [n, d] = scaled(x, 10n, -exponent);
  return decimal((2n * n + (n < 0n ? -d : d)) / (2n * d), exponent);
}

function roundFloat(f: number, error: number): Num | undefined {
  const size = Math.abs(f);
  if (!(size > 1e-280 && size < 1e280)) return undefined;
  const exponent = Math.floor(Math.log10(size)) - significant + 1;
  const digits = size / Number(`1e${exponent}`);
  if (Math.abs((digits % 1) - 0.5) <= digits * error) return undefined;
  return decimal(BigInt(Math.sign(f) * Math.round(digits)), exponent);
}

/** NaN if a float would lose precision. */
function normalFloat(x: Num): number {
  const f = num.toFloat(x);
  return Math.abs(f) > 1e-290 && Math.abs(f) < 1e290 ? f : Number.NaN;
}

function floatLn(x: Num): number {
  const f = normalFloat(x);
  return f > 0.5 && f < 2 ? Math.log1p(normalFloat(num.sub(x, 1))) : Math.log(f);
}

/** Returns ln(n/d) in units of 2^-precision, for a fraction near 1. */
function lnSeries(n: bigint, d: bigint, precision: bigint): bigint {
  const z = ((n - d) << precision) / (n + d);
  const square = (z * z) >> precision;
  let sum = 0n;
  for (let term = z, k = 1n; term !== 0n; term = (term * square) / (1n << precision), k += 2n) sum += term / k;
  return 2n * sum;
}

/** Returns ln x, good to about so many bits. */
function longLn(x: Num, bits: number): Fraction {
  const [n, d] = [top(x), bottom(x)];
  const precision = BigInt(bits + Math.max(0, bitLength(d) - bitLength(n - d)));
  const twos = n < 2n * d && d < 2n * n ? 0 : bitLength(n) - bitLength(d);
  const rest = lnSeries(...scaled([n, d], 2n, -twos), precision);
  return [twos === 0 ? rest : rest + BigInt(twos) * lnSeries(2n, 1n, precision), 1n << precision];
}

function longExp([n, d]: Fraction, bits: number, place: string): Fraction {
  const precision = BigInt(bits);
  const [x, ln2, one] = [(n << precision) / d, lnSeries(2n, 1n, precision), 1n << precision];
  const twos = x / ln2;
  if (Math.abs(Number(twos)) >= num.maxBits) num.tooLarge(place);
  let sum = 0n;
  for (let term = one, k = 1n; term !== 0n; term = (term * (x - twos * ln2)) / (one * k++)) sum += term;
  return scaled([sum, one], 2n, Number(twos));
}

/** Computes with more and more bits, until both ends of the error round alike. */
function settle(compute: (bits: number) => Fraction, place: string, isExactly?: (half: Num) => boolean): Num {
  const guard = 64;
  for (let bits = 67; bits < 2200; bits *= 2) {
    const [n, d] = compute(bits + guard);
    const unit = 1n << BigInt(bits);
    const [low, high] = [-1n, 1n].map((slack) => roundSignificant([n * (unit + slack), d * unit]));
    if (num.compareNums(low, high) === 0 || isExactly?.(num.div(num.add(low, high), 2))) return high;
  }
  refuse("this result is too near a half to round to 9 digits", place);
}

/** x must not be negative. */
export function sqrt(x: Num): Num {
  const quick = x === 0 ? 0 : roundFloat(Math.sqrt(normalFloat(x)), floatError);
  if (quick !== undefined) return quick;
  // A root cut short after its tenth digit rounds as the true one does.
  const shift = significant + 2 - Math.trunc(magnitude([top(x), bottom(x)]) / 2);
  const [n, d] = scaled([top(x), bottom(x)], 10n, 2 * shift);
  let root = BigInt(Math.ceil(Math.sqrt(Number(n / d)))) + 1n;
  while (root * root > n / d) root--;
  return roundSignificant(scaled([root, 1n], 10n, -shift));
}

/** x must be above 0. */
export function ln(x: Num, place: string): Num {
  const quick = x === 1 ? 0 : roundFloat(floatLn(x), floatError);
  if (quick !== undefined) return quick;
  // ln(1 + y) is a shade below a tiny y, which no number of bits would show if y is a half.
  const y: Fraction = [top(x) - bottom(x), bottom(x)];
  const [n, d] = scaled(y, 10n, significant - magnitude(y));
  if (magnitude(y) < -18 && n % d === 0n)
    return roundSignificant(scaled([(n / d) * 10n - 1n, 1n], 10n, magnitude(y) - significant - 1));
  return settle((bits) => longLn(x, bits), place);
}

export function exp(x: Num, place: string): Num {
  const f = num.toFloat(x);
  return (
    roundFloat(Math.exp(f), floatError * (1 + Math.abs(f))) ?? settle((bits) => longExp([top(x), bottom(x)], bits, place), place)
  );
}

/** It is exact if y is whole. x must not be 0 if y is negative, nor negative if y is a fraction. */
export function pow(x: Num, y: Num, place: string): Num {
  if (num.isWhole(y)) return num.powWhole(x, y, place);
  if (x === 0 || x === 1) return x;
  const log = floatLn(x) * normalFloat(y);
  const compute = (bits: number): Fraction => {
    const [n, d] = longLn(x, bits);
    return longExp([n * top(y), d * bottom(y)], bits, place);
  };
  return roundFloat(Math.exp(log), floatError * (1 + Math.abs(log))) ?? settle(compute, place, (half) => isPower(half, x, y));
}

/** Reports whether x ^ y is exactly a number, if that can be found out quickly. */
function isPower(result: Num, x: Num, y: Num): boolean {
  const [base, times, degree] = [num.sign(y) < 0 ? num.invert(x) : x, top(num.abs(y)), bottom(y)];
  if (Math.max(Number(times) * num.bits(x), Number(degree) * num.bits(result)) > 16 * num.maxBits) return false;
  return top(result) ** degree === top(base) ** times && bottom(result) ** degree === bottom(base) ** times;
}
