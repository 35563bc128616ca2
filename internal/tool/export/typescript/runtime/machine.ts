import { type Chooser, Draws, Stream } from "./draw.js";
import { refuse } from "./error.js";
import { Big, bits, maxBits, type Num, tooLarge } from "./number.js";
import type { Program, Query, Rollable } from "./program.js";
import { type List, maxItems, maxSteps, sizeOf, type Value } from "./value.js";

/** A compiled expression. */
export type Code<T = Value> = (m: Machine) => T;

/** What an actor remembers of something that depends only on its stats. */
export interface Memo<T> {
  epoch: number;
  value: T;
  steps: number;
}

export const maxWork = 50_000_000;

/** What rules see of an actor, and the roll that is under way. */
export class Machine {
  /** The stats' totals, and then the ranks of sources. */
  totals: Value[];
  /** The states, and then the bags. */
  cells: Value[];
  /** Goes up whenever a total changes. */
  epoch = 0;
  readonly memos: Memo<unknown>[][] = [];
  /** The results that rules and bags are to give next. It is replaced, and never changed. */
  forced?: ReadonlyMap<Rollable, List>;
  /** The streams that are in use, and the rolls that any other had made, by name. */
  streams: Stream[] = [];
  rolls = new Map<string, bigint>();

  readonly draws = new Draws();
  chooser: Chooser = this.draws;
  /** The locals of each call under way. Those of the latest are from frame up to top. */
  readonly stack: Value[] = [];
  frame = 0;
  top = 0;
  depth = 0;
  steps = 0;
  work = 0;
  /** How many changes to cells the roll has made. */
  changes = 0;
  private readonly changedCells: number[] = [];
  private readonly oldValues: Value[] = [];
  readonly program: Program;
  readonly seed: bigint;

  constructor(program: Program, seed: bigint) {
    this.program = program;
    this.seed = seed;
    this.totals = [...program.stats.map((stat) => stat.start as Value), ...program.sources.map(() => 0)];
    this.cells = [...program.cells.map((state) => state.start as Value), ...program.bags.map(() => [])];
  }

  clone(): Machine {
    const twin = new Machine(this.program, this.seed);
    twin.totals = this.totals.slice();
    twin.cells = this.cells.slice();
    twin.forced = this.forced;
    twin.rolls = this.rollCounts();
    return twin;
  }

  stream(index: number): Stream {
    if (this.streams[index] === undefined) {
      const name = this.program.streams[index];
      this.streams[index] = Stream.after(this.rolls.get(name) ?? 0n, this.seed, name);
    }
    return this.streams[index];
  }

  rollCounts(): Map<string, bigint> {
    const counts = new Map(this.rolls);
    this.streams.forEach((stream, i) => {
      counts.set(this.program.streams[i], stream.rolls);
    });
    return counts;
  }

  /** Evaluates a query, or takes a forced result for its rule. If it fails, nothing has changed. */
  run(query: Query, args: List, rule?: Rollable): Value {
    const forced = this.forced;
    this.frame = this.depth = this.steps = this.work = this.changes = 0;
    this.top = query.slots;
    for (let i = 0; i < args.length; i++) this.stack[i] = args[i];
    try {
      if (rule) this.depth = 1;
      return (rule && forced && this.takeForced(rule)) ?? query.run(this);
    } catch (error) {
      this.undo(0);
      this.forced = forced;
      throw error;
    }
  }

  takeForced(rule: Rollable): Value | undefined {
    const queue = this.forced?.get(rule);
    if (queue) this.force(rule, queue.slice(1));
    return queue?.[0];
  }

  force(rule: Rollable, queue: List): void {
    const forced = new Map(this.forced).set(rule, queue);
    if (queue.length === 0) forced.delete(rule);
    this.forced = forced.size > 0 ? forced : undefined;
  }

  write(cell: number, value: Value): void {
    this.work += 16;
    this.changedCells[this.changes] = cell;
    this.oldValues[this.changes++] = this.cells[cell];
    this.cells[cell] = value;
  }

  /** Takes back all but the first so many changes. */
  undo(keep: number): void {
    for (; this.changes > keep; this.changes--)
      this.cells[this.changedCells[this.changes - 1]] = this.oldValues[this.changes - 1];
  }

  /** Counts draws, calls and list items. */
  step(steps: number, place: string): void {
    this.steps += steps;
    if (this.steps > maxSteps) refuse(`this roll takes more than ${maxSteps} steps (draws, calls and list items)`, place);
  }

  /** Counts other work, in operators on small numbers. */
  spend(units: number, place: string): void {
    this.work += units;
    if (this.work > maxWork) refuse("this is too much work for one roll", place);
  }

  /** Charges for a result, and refuses it if it is too large. */
  number(x: Num, place: string): Num {
    if (!(x instanceof Big)) return x;
    const length = bits(x);
    if (length > maxBits) tooLarge(place);
    const words = length >> 6;
    this.spend(x.d === 1n ? 16 + 2 * words + (words * words) / 256 : 32 + 16 * words + (words * words) / 8, place);
    return x;
  }
}

export function checkLength(length: Num, place: string): number {
  return typeof length === "number" && length <= maxItems
    ? length
    : refuse(`this list would have more than ${maxItems} items`, place);
}

export function checkSize<T extends Value>(value: T, place: string): T {
  return sizeOf(value) <= maxSteps ? value : refuse(`this value has more than ${maxSteps} parts`, place);
}
