/// <reference lib="esnext.disposable" preserve="true" />

import type { Engine } from "./engine.js";
import { seedBits } from "./seed.js";
import type { Buff, Estimate, Input, Odds, Sampling, Value } from "./types.js";

/** One player, ship or monster: its stats, state, sources, timers and random streams. */
export class Actor {
  readonly #engine: Engine;
  readonly #handle: bigint;
  readonly #names: Map<string, bigint>;

  /** @internal */
  constructor(engine: Engine, handle: bigint, names: Map<string, bigint>) {
    this.#engine = engine;
    this.#handle = handle;
    this.#names = names;
    engine.watch(this, handle);
  }

  /** Rolls a rule or bag. Arguments left out take their defaults. T is taken on trust. */
  roll<T = Value>(rule: string, ...args: Input[]): T {
    const e = this.#engine, name = this.#name(rule);
    return e.answer(e.calls.roll(this.#handle, name, args.length && e.memory.write(args), args.length, e.reply));
  }

  /** Gives what so many calls of roll would, up to 1,000,000. If one of them fails, none is made. */
  rollMany<T = Value>(rule: string, times: number, ...args: Input[]): T[] {
    const e = this.#engine, name = this.#name(rule);
    return e.answer(e.calls.rollMany(this.#handle, name, whole(times), e.memory.write(args), args.length, e.reply));
  }

  /** Sets a stat's base or a state's value. */
  set(stat: string, value: Input): void {
    const e = this.#engine, name = this.#name(stat);
    e.check(e.calls.set(this.#handle, name, e.memory.write([value]), e.reply));
  }

  /** Returns a stat's total, with its sources and buffs, or a state's value. */
  get<T = Value>(stat: string): T {
    const e = this.#engine;
    return e.answer(e.calls.get(this.#handle, this.#name(stat), e.reply));
  }

  /** Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1. */
  equip(source: string, rank = 1, copy = 1): void {
    const e = this.#engine;
    e.check(e.calls.equip(this.#handle, this.#name(source), whole(rank), whole(copy), e.reply));
  }

  /** Makes an event happen. */
  fire(event: string): void {
    const e = this.#engine;
    e.check(e.calls.fire(this.#handle, this.#name(event), e.reply));
  }

  /** Lets time pass, in seconds and not milliseconds. */
  advance(seconds: number): void {
    const e = this.#engine;
    e.check(e.calls.advance(this.#handle, seconds, e.reply));
  }

  /** Returns the live buffs. */
  buffs(): Buff[] {
    const e = this.#engine;
    return e.answer(e.calls.buffs(this.#handle, e.reply));
  }

  /** Returns the exact odds of an expression, for the actor as it is now. A large question can take seconds. */
  odds<T = Value>(expression: string): Odds<T> {
    const e = this.#engine;
    return e.answer(e.calls.odds(this.#handle, e.memory.writeText(expression), e.reply));
  }

  /** Is odds, but estimates what is too large to solve exactly, in a few seconds more. */
  estimate<T = Value>(expression: string, { runs = 0, seed = 0 }: Sampling = {}): Estimate<T> {
    if (runs !== (runs | 0)) throw new RangeError(`runs is a whole number below 2 ** 31, not ${runs}`);
    const e = this.#engine;
    return e.answer(e.calls.estimate(this.#handle, e.memory.writeText(expression), runs, seedBits(seed), e.reply));
  }

  /** Returns the whole actor as text, which any language can restore. */
  save(): string {
    const e = this.#engine;
    return e.answer(e.calls.save(this.#handle, e.reply));
  }

  /** Returns an actor that will roll just what this one will. */
  clone(): Actor {
    const e = this.#engine;
    return new Actor(e, e.handle(e.calls.clone(this.#handle, e.made, e.reply)), this.#names);
  }

  /** Frees the actor now, rather than some time after it is collected. */
  dispose(): void {
    this.#engine.free(this, this.#handle);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #name(text: string): bigint {
    let name = this.#names.get(text);
    if (name === undefined) {
      const e = this.#engine;
      name = e.handle(e.calls.find(this.#handle, e.memory.writeText(text), e.made, e.reply));
      this.#names.set(text, name);
    }
    return name;
  }
}

// WebAssembly would quietly make 1.5 into 1, and NaN into 0.
function whole(n: number): number {
  if (n !== (n | 0)) throw new RangeError(`expected a whole number of 32 bits, but got ${n}`);
  return n;
}
