// What an actor holds: its bases, sources, buffs and timers.

import { fail, refuse } from "./error.js";
import type { Machine } from "./machine.js";
import { add, bits, ceil, clamp, isWhole, maxBits, mul, type Num, powWhole, sign, top } from "./number.js";
import { atRank, type Change, type Declaration, type Query, type Source, type Trigger, type Variable } from "./program.js";
import { equal, type Value } from "./value.js";

/** The time left of a stack without a duration, or of a wait that is over. */
export const noTimer = -1n;
export const longestTime = 2n ** 63n - 1n;

/** Bounds the digits that changes can put into an actor's totals. */
export const maxWeight = 2 * maxBits;

/** One copy of a source. */
export interface Held {
  source: Source;
  copy: number;
  rank: number;
  /** One for each of its triggers. */
  buffs: Buff[];
}

/** What one trigger of one copy remembers. Times are nanoseconds. */
export interface Buff {
  trigger: Trigger;
  events: bigint;
  /** Until an after trigger fires, or a cooldown is over. */
  wait: bigint;
  /** The time left of each, oldest first. It is replaced, and never changed. */
  stacks: readonly bigint[];
}

/** A change that is in force. */
export interface Term {
  change: Change;
  held: Held;
  buff?: Buff;
}

export const isAfter = (trigger: Trigger): boolean => trigger.wait.length > 0;

export function weigh(changes: Change[], rank: number): number {
  return changes.reduce((weight, { amounts, multiplies, live }) => {
    const amount = live ? 0 : atRank(amounts, rank);
    const length = bits(amount);
    return (multiplies && length > 1) || (length > 32 && !isWhole(amount)) ? weight + length : weight;
  }, 0);
}

function nanoseconds(seconds: Num): bigint {
  const time = sign(seconds) > 0 ? top(ceil(mul(seconds, 1e9))) : 0n;
  return time < longestTime ? time : longestTime;
}

const copyHeld = (held: Held[]): Held[] => held.map((h) => ({ ...h, buffs: h.buffs.map((buff) => ({ ...buff })) }));

/** Where a change stands in its file, which decides the error if several amounts fail. */
function position(change: Change): number {
  const [line, column] = change.place.split(":").slice(-2).map(Number);
  return line * 2 ** 24 + column;
}

export class Sources {
  /** The bases that the game has set, by stat. */
  bases = new Map<Variable, Value>();
  /** In file order, and the copies of one source lowest first. */
  held: Held[] = [];
  /** The latest live amount to be evaluated, and so the one that failed. */
  latest?: Term;
  readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  clone(): Sources {
    const twin = new Sources(this.machine.clone());
    twin.bases = new Map(this.bases);
    twin.held = copyHeld(this.held);
    return twin;
  }

  setBase(stat: Variable, value: Value): void {
    const was = this.bases.get(stat);
    if (was !== undefined && equal(was, value)) return;
    this.bases.set(stat, value);
    try {
      this.updateTotals();
    } catch (error) {
      if (was === undefined) this.bases.delete(stat);
      else this.bases.set(stat, was);
      this.updateTotals();
      throw error;
    }
  }

  find(source: Source, copy: number): Held | undefined {
    if (!Number.isInteger(copy) || copy < 1 || copy > source.copies) fail(`source ${source.name} has no copy ${copy}`);
    return this.held.find((h) => h.source === source && h.copy === copy);
  }

  equip(source: Source, rank: number, copy: number): void {
    this.call(() => this.setRank(source, rank, copy));
  }

  /** Leaves the totals to its caller. */
  setRank(source: Source, rank: number, copy: number): Held {
    const fresh = (trigger: Trigger): Buff => ({
      trigger,
      events: 0n,
      wait: isAfter(trigger) ? atRank(trigger.wait, rank) : noTimer,
      stacks: [],
    });
    const was = this.find(source, copy);
    if (!Number.isInteger(rank) || rank < 0 || rank > source.ranks) fail(`source ${source.name} has no rank ${rank}`);
    const held = was ?? { source, copy, rank, buffs: source.triggers.map(fresh) };
    held.rank = rank;
    this.held = [...this.held.filter((h) => h !== was), held].filter((h) => h.rank > 0);
    this.held.sort((a, b) => a.source.index - b.source.index || a.copy - b.copy);
    for (const buff of rank > 0 ? held.buffs : []) buff.stacks = buff.stacks.slice(-atRank(buff.trigger.stacks, rank));
    this.checkWeight();
    return held;
  }

  /** It counts an after trigger whether or not that has fired, so that time passing can never go over the limit. */
  weight(): number {
    const ofBuff = (buff: Buff, rank: number): number =>
      (isAfter(buff.trigger) ? 1 : buff.stacks.length) * weigh(buff.trigger.changes, rank);
    return this.held.reduce(
      (all, h) => h.buffs.reduce((sum, buff) => sum + ofBuff(buff, h.rank), all + weigh(h.source.changes, h.rank)),
      0,
    );
  }

  private checkWeight(): void {
    if (this.weight() > maxWeight) refuse(`this would make a stat's total need more than ${maxBits} bits`);
  }

  fire(event: Declaration): void {
    const concerned = (buff: Buff): boolean => buff.trigger.event === event || buff.trigger.until === event;
    if (!this.held.some((h) => h.buffs.some(concerned))) return;
    this.call(() => {
      const all = this.held.flatMap((held) =>
        held.buffs.map((buff, index) => ({ held, buff, index })).filter(({ buff }) => concerned(buff)),
      );
      all.sort((a, b) => a.held.source.index - b.held.source.index || a.index - b.index);
      for (const { buff } of all) if (buff.trigger.until === event) buff.stacks = [];
      for (const { held, buff } of all) if (buff.trigger.event === event) this.notify(buff, held.rank);
    });
  }

  /** Gives a trigger its event. Its if and for are one roll. */
  private notify(buff: Buff, rank: number): void {
    const { trigger } = buff;
    if (isAfter(trigger)) {
      buff.wait = atRank(trigger.wait, rank);
      return;
    }
    if (buff.wait !== noTimer || ++buff.events % atRank(trigger.every, rank) !== 0n) return;
    const stream = this.machine.stream(trigger.stream);
    this.machine.draws.begin(stream);
    stream.count();
    if (trigger.condition && !this.clause(trigger.condition, rank)) return;
    if (trigger.cooldown.length > 0) buff.wait = atRank(trigger.cooldown, rank);
    startStack(buff, rank, trigger.duration ? nanoseconds(this.clause(trigger.duration, rank) as Num) : noTimer);
    if (weigh(trigger.changes, rank) > 0) this.checkWeight();
  }

  private clause(query: Query, rank: number): Value {
    if (query.readsStats) this.updateTotals();
    return this.machine.run(query, [rank]);
  }

  advance(time: bigint): void {
    if (this.soonest(time + 1n) > time) this.countDown(time);
    else this.call(() => this.pass(time));
  }

  /** Stops at each moment when a timer runs out. */
  pass(time: bigint): void {
    let left = time;
    do {
      const step = this.soonest(left);
      this.countDown(step);
      for (const { rank, buffs } of this.held) for (const buff of buffs) meetTimers(buff, rank);
      this.updateTotals();
      left -= step;
    } while (left > 0n);
  }

  private soonest(most: bigint): bigint {
    let least = most;
    for (const { buffs } of this.held) {
      for (const { wait, stacks } of buffs) {
        if (wait !== noTimer && wait < least) least = wait;
        for (const left of stacks) if (left !== noTimer && left < least) least = left;
      }
    }
    return least;
  }

  private countDown(time: bigint): void {
    for (const { buffs } of this.held) {
      for (const buff of buffs) {
        if (buff.wait !== noTimer) buff.wait -= time;
        if (buff.stacks.length > 0) buff.stacks = buff.stacks.map((left) => (left === noTimer ? left : left - time));
      }
    }
  }

  /** Makes one of the game's calls. One that fails changes nothing. */
  private call(act: () => void): void {
    const m = this.machine;
    const [held, forced, streams] = [this.held, m.forced, m.streams];
    this.held = copyHeld(held);
    m.streams = streams.map((stream) => stream.copy());
    try {
      act();
      this.pass(0n); // a wait of 0 is over at once
    } catch (error) {
      [this.held, m.forced, m.streams] = [held, forced, streams];
      this.updateTotals();
      throw error;
    }
  }

  /** Works out the ranks and then the totals, each after those that its amounts read. */
  private updateTotals(): void {
    const { stats, liveStats, sources } = this.machine.program;
    const ranks = sources.map(() => 0);
    const terms: Term[][] = [];
    const include = (term: Term): void => {
      terms[term.change.stat] ??= [];
      terms[term.change.stat].push(term);
    };
    for (const held of this.held) {
      ranks[held.source.index] = Math.max(ranks[held.source.index], held.rank);
      for (const change of held.source.changes) include({ change, held });
      for (const buff of held.buffs)
        if (buff.stacks.length > 0) for (const change of buff.trigger.changes) include({ change, held, buff });
    }
    ranks.forEach((rank, i) => {
      this.setTotal(stats.length + i, rank);
    });
    for (const stat of stats) if (!stat.isLive) this.setTotal(stat.index, this.total(stat, terms[stat.index]));
    for (const stat of liveStats) {
      const inOrder = terms[stat.index]?.sort((a, b) => position(a.change) - position(b.change) || a.held.rank - b.held.rank);
      this.setTotal(stat.index, this.total(stat, inOrder));
    }
  }

  private setTotal(index: number, total: Value): void {
    if (equal(this.machine.totals[index], total)) return;
    this.machine.totals[index] = total;
    this.machine.epoch++;
  }

  /** Returns (base + additions) × factors, within the stat's limits. */
  private total(stat: Variable, terms: Term[] | undefined): Value {
    const base = this.bases.get(stat) ?? (stat.start as Value);
    if (!terms) return base;
    let [sum, product] = [base as Num, 1 as Num];
    for (const term of terms) {
      const [amount, times] = [this.amount(term), term.buff?.stacks.length ?? 1];
      if (term.change.multiplies) product = mul(product, times === 1 ? amount : powWhole(amount, times, term.change.place));
      else sum = add(sum, mul(amount, times));
    }
    const [total, { limits }] = [mul(sum, product), stat.domain];
    if (stat.isLive && bits(total) > maxBits) refuse(`this would make a stat's total need more than ${maxBits} bits`);
    return limits ? clamp(total, limits.lo, limits.hi) : total;
  }

  private amount(term: Term): Num {
    const { change, held } = term;
    if (!change.live) return atRank(change.amounts, held.rank);
    const m = this.machine;
    const forced = m.forced;
    this.latest = term;
    m.forced = undefined; // forcing is for rolls
    try {
      return m.run(change.live, [held.rank]) as Num;
    } finally {
      m.forced = forced;
    }
  }
}

/** At the limit, a new stack replaces the oldest. */
function startStack(buff: Buff, rank: number, lasts: bigint): void {
  if (lasts !== 0n) buff.stacks = [...buff.stacks, lasts].slice(-atRank(buff.trigger.stacks, rank));
}

/** Ends the stacks and the cooldown, or fires the after trigger, whose time is up. */
function meetTimers(buff: Buff, rank: number): void {
  const { trigger } = buff;
  if (buff.stacks.includes(0n)) buff.stacks = buff.stacks.filter((left) => left !== 0n);
  if (buff.wait !== 0n) return;
  buff.wait = noTimer;
  if (isAfter(trigger)) startStack(buff, rank, trigger.duration ? atRank(trigger.lasts, rank) : noTimer);
}
