import * as calls from "./calls.js";
import { fromGame, type Input, toGame, type Value } from "./convert.js";
import { fail, refuse } from "./error.js";
import { type Name, textOf } from "./names.js";
import { outcomesOf } from "./odds.js";
import { find, type Source } from "./program.js";
import { writeSave } from "./save.js";
import { longestTime, noTimer, type Sources } from "./sources.js";
import { type Odds, summarise } from "./summary.js";
import { maxSteps } from "./value.js";

/** What one trigger of one copy of a source has started. */
export interface Buff {
  source: string;
  copy: number;
  event: string;
  /** The trigger's place among those of its source, from 1. */
  trigger: number;
  stacks: number;
  /** Seconds until the last stack runs out; 0 if it is endless. */
  left: number;
  /** It lasts until an event, or as long as its source. */
  endless: boolean;
}

type Named<T> = { text: string; types: [T, unknown] } | string;
type Arguments = (Input | undefined)[];

const fromArguments = (args: Arguments): calls.Arguments =>
  args.length === 0 ? [] : args.map((arg) => (arg === undefined ? arg : fromGame(arg)));

/** One player, ship or monster: its stats, state, sources, timers and random streams. A call that fails throws a LuckError, and changes nothing. */
export class Actor {
  private inner: Sources;

  /** Get one from a pack. */
  constructor(inner: Sources) {
    this.inner = inner;
  }

  /** Rolls a rule or bag. Arguments left out take their defaults. */
  roll<T = Value>(rule: Named<T>, ...args: Arguments): T {
    const m = this.inner.machine;
    return toGame(calls.roll(m, calls.findRule(m.program, textOf(rule)), fromArguments(args))) as T;
  }

  /** Gives what so many calls of roll would, up to 1,000,000. If one of them fails, none is made. */
  rollMany<T = Value>(rule: Named<T>, times: number, ...args: Arguments): T[] {
    if (!Number.isInteger(times) || times < 0) fail(`a rule cannot be rolled ${times} times`);
    if (times > maxSteps) refuse(`one call makes at most ${maxSteps} rolls`);
    const trial = this.inner.clone();
    const [found, given] = [calls.findRule(trial.machine.program, textOf(rule)), fromArguments(args)];
    const results = Array.from({ length: times }, () => toGame(calls.roll(trial.machine, found, given)) as T);
    this.inner = trial;
    return results;
  }

  /** Queues the next results of a rule or bag, for tests. With none, it clears the queue. */
  force<Takes = Input>(rule: Name<unknown, Takes> | string, ...results: Takes[]): void {
    const m = this.inner.machine;
    calls.force(m, calls.findRule(m.program, textOf(rule)), (results as Input[]).map(fromGame));
  }

  /** Returns the exact odds of a rule's next roll, by trying every choice. It refuses a rule that can go more than 100,000 ways. */
  odds<T = Value>(rule: Named<T>, ...args: Arguments): Odds<T> {
    const m = this.inner.machine;
    const found = calls.findRule(m.program, textOf(rule));
    return summarise(outcomesOf(m, found, calls.fillArguments(found, fromArguments(args)))) as Odds<T>;
  }

  /** Sets a stat's base or a state's value. */
  set<Takes = Input>(stat: Name<unknown, Takes> | string, value: Takes): void {
    calls.set(this.inner, calls.findVariable(this.inner.machine.program, textOf(stat)), fromGame(value as Input));
  }

  /** Returns a stat's total, with its sources and buffs, or a state's value. */
  get<T = Value>(stat: Named<T>): T {
    const m = this.inner.machine;
    return toGame(calls.get(m, calls.findVariable(m.program, textOf(stat)))) as T;
  }

  /** Equips a source, or changes its rank. Rank 0 removes it. Copies count from 1. */
  equip(source: string, rank = 1, copy = 1): void {
    this.inner.equip(find<Source>(this.inner.machine.program, source, "source"), rank, copy);
  }

  /** Returns the rank of a copy of a source, or 0 if it is not held. */
  rank(source: string, copy = 1): number {
    return this.inner.find(find<Source>(this.inner.machine.program, source, "source"), copy)?.rank ?? 0;
  }

  /** Makes an event happen. */
  fire(event: string): void {
    this.inner.fire(find(this.inner.machine.program, event, "event"));
  }

  /** Lets time pass, in seconds and not milliseconds. */
  advance(seconds: number): void {
    const nanoseconds = Math.round(seconds * 1e9);
    if (!(nanoseconds >= 0 && nanoseconds < longestTime)) fail(`time cannot advance by ${seconds} seconds`);
    this.inner.advance(BigInt(nanoseconds));
  }

  /** Returns the live buffs. */
  buffs(): Buff[] {
    const all = this.inner.held.flatMap(({ source, copy, buffs }) =>
      buffs.map(({ trigger, stacks }, i) => {
        const endless = stacks.includes(noTimer);
        const left = endless ? 0 : Math.max(...stacks.map(Number)) / 1e9;
        return { source: source.name, copy, event: trigger.event.name, trigger: i + 1, stacks: stacks.length, left, endless };
      }),
    );
    return all.filter((buff) => buff.stacks > 0);
  }

  /** Returns the whole actor as text, which any language can restore. */
  save(): string {
    return writeSave(this.inner);
  }

  /** Returns an actor that will roll just what this one will. */
  clone(): this {
    return new (this.constructor as new (inner: Sources) => this)(this.inner.clone());
  }

  /** Does nothing. It is here for code that was written for the WebAssembly binding. */
  dispose(): void {}
}
