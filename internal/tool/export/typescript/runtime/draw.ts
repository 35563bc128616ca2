// Which results a seed gives. A draw is a real number U from 0 up to 1. Its first 32
// bits nearly always settle the result, and need no BigInt; the rest make it exact.

import { bottom, type Num, reduced, toFloat, top } from "./number.js";
import type { Urn } from "./urn.js";

const rollStep = 0x9e3779b97f4a7c15n;
const drawStep = 0xd1b54a32d192ed03n;
const digitStep = 0x8cb92ba72f3d8dd7n;
const wrap = (z: bigint): bigint => BigInt.asUintN(64, z);
const range = 2 ** 32;

function mix(start: bigint): bigint {
  let z = wrap(start);
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** The top half of a product of two 32-bit words. Less its low half, a float's error cannot hide it. */
const productHigh = (a: number, b: number): number => (((a >>> 0) * b - (Math.imul(a, b) >>> 0)) / range + 0.5) | 0;

/** The top half of mix. */
function mixHigh(high: number, low: number): number {
  let lo = low ^ ((low >>> 30) | (high << 2));
  let hi = high ^ (high >>> 30);
  hi = (productHigh(lo, 0x1ce4e5b9) + Math.imul(lo, 0xbf58476d) + Math.imul(hi, 0x1ce4e5b9)) | 0;
  lo = Math.imul(lo, 0x1ce4e5b9);
  lo ^= (lo >>> 27) | (hi << 5);
  hi ^= hi >>> 27;
  hi = (productHigh(lo, 0x133111eb) + Math.imul(lo, 0x94d049bb) + Math.imul(hi, 0x133111eb)) | 0;
  return (hi ^ (hi >>> 31)) >>> 0;
}

export function utf8(text: string): number[] {
  const bytes: number[] = [];
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    const more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    bytes.push([0, 0xc0, 0xe0, 0xf0][more] | (code >> (6 * more)));
    for (let i = more - 1; i >= 0; i--) bytes.push(0x80 | ((code >> (6 * i)) & 0x3f));
  }
  return bytes;
}

const streamStart = (seed: bigint, name: string): bigint =>
  mix(seed + rollStep) + utf8(name).reduce((hash, byte) => mix(hash + rollStep + BigInt(byte)), 0n);

export const deriveSeed = (world: bigint, name: string): bigint => mix(streamStart(world, name));

/** Where the next roll of one of an actor's streams starts. */
export class Stream {
  high: number;
  low: number;
  private readonly before: bigint;
  private since: number;

  private constructor(high: number, low: number, before: bigint, since: number) {
    this.high = high;
    this.low = low;
    this.before = before;
    this.since = since;
  }

  static after(rolls: bigint, seed: bigint, name: string): Stream {
    const start = streamStart(seed, name) + rolls * rollStep;
    return new Stream(Number(BigInt.asIntN(32, start >> 32n)), Number(BigInt.asIntN(32, start)), rolls, 0);
  }

  copy(): Stream {
    return new Stream(this.high, this.low, this.before, this.since);
  }

  get rolls(): bigint {
    return wrap(this.before + BigInt(this.since));
  }

  count(): void {
    const low = (this.low >>> 0) + 0x7f4a7c15;
    this.high = (this.high + 0x9e3779b9 + (low >= range ? 1 : 0)) | 0;
    this.low = low | 0;
    this.since++;
  }
}

/** Makes a roll's draws. */
export interface Chooser {
  /** Returns one of the whole numbers from 0 up to, not including, n. */
  below(n: Num): Num;
  /** Is true with probability p, which may be outside 0 to 1. */
  chance(p: Num): boolean;
  pick(urn: Urn): number;
}

export class Draws implements Chooser {
  private high = 0;
  private low = 0;

  begin(stream: Stream): void {
    this.high = stream.high;
    this.low = stream.low;
  }

  below(n: Num): Num {
    const word = this.next();
    if (typeof n === "number" && n <= 2 ** 21) {
      const k = Math.floor((word * n) / range);
      if (word * n + n <= (k + 1) * range) return k;
    }
    return reduced(this.scale(top(n)));
  }

  chance(p: Num): boolean {
    const excess = toFloat(p) * range - this.next();
    return excess > 2 || (excess > -1 && this.scale(bottom(p)) < top(p));
  }

  pick(urn: Urn): number {
    const chosen = urn.findNear(this.next() / range, 2 / range);
    return chosen >= 0 ? chosen : urn.find((total) => this.scale(total));
  }

  /** Takes a draw, and returns its first 32 bits. */
  private next(): number {
    const word = mixHigh(this.high, this.low);
    const low = (this.low >>> 0) + 0xd192ed03;
    this.high = (this.high + 0xd1b54a32 + (low >= range ? 1 : 0)) | 0;
    this.low = low | 0;
    return word;
  }

  /** Returns floor(U × n) for the latest draw, reading digits until the rest cannot change it. */
  private scale(n: bigint): bigint {
    let at = (BigInt(this.high) << 32n) + BigInt(this.low >>> 0) - drawStep;
    for (let digits = 0n, shift = 64n; ; shift += 64n, at += digitStep) {
      digits = (digits << 64n) | mix(at);
      if (n >> shift > 0n) continue;
      const least = (digits * n) >> shift;
      if (least === (digits * n + n - 1n) >> shift) return least;
    }
  }
}
