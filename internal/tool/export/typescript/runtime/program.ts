// The checked program. Nothing changes it once it is read.

import { fail } from "./error.js";
import type { Code } from "./machine.js";
import type { Num } from "./number.js";
import { brief } from "./spelling.js";
import { allows, type Domain, fit, type List, type Row, type Type, type Value } from "./value.js";

export interface Declaration {
  kind: "game" | "stat" | "state" | "parameter" | "rule" | "bag" | "table" | "event" | "source";
  name: string;
  /** The name that saves use. */
  savedName: string;
  doc: string;
  annotations: [key: string, value: Value][];
}

export interface Table extends Declaration {
  rows: Row[];
  byKey: Map<unknown, Row>;
  columns: { name: string; type: Type; cells: List }[];
  /** The fingerprint of each row, if the table is numbered. */
  prints?: string[];
}

export interface Variable extends Declaration {
  /** Its place among the stats, or its first cell. */
  index: number;
  type: Type;
  start?: Value;
  domain: Domain;
  /** It is a stat that has live amounts. */
  isLive: boolean;
  /** For a state with a value for each row: the table, and the state of each row. */
  per?: { table: Table; rows: Variable[] };
}

export interface Node {
  operator: string;
  place: string;
  type: Type;
  slot: number;
  target: number;
  operands: Node[];
  /** That of a constant. */
  value: Value;
  /** How many nodes it is made of. */
  size: number;
}

export interface Query {
  slots: number;
  readsStats: boolean;
  body: Node;
  run: Code;
}

/** A rule or a bag. */
export interface Rollable extends Declaration {
  params: Variable[];
  stream: number;
  query: Query;
}

export interface Bag extends Rollable {
  /** Its cell holds the copies drawn of each item, and is empty if it is full. */
  cell: number;
  items: List;
  copies: number[];
  total: number;
}

export interface Change {
  place: string;
  stat: number;
  multiplies: boolean;
  amounts: Num[];
  live?: Query;
}

/** Times are nanoseconds. A list by rank is empty if the clause is not there. */
export interface Trigger {
  place: string;
  key: string;
  stream: number;
  event: Declaration;
  until?: Declaration;
  wait: bigint[];
  cooldown: bigint[];
  lasts: bigint[];
  every: bigint[];
  stacks: number[];
  condition?: Query;
  duration?: Query;
  /** No stack with a duration can outlast this. */
  longest: bigint;
  print: string;
  changes: Change[];
}

export interface Source extends Declaration {
  index: number;
  ranks: number;
  copies: number;
  changes: Change[];
  triggers: Trigger[];
}

export interface Program {
  game: Declaration;
  byName: Map<string, Declaration>;
  rollable: Map<string, Rollable>;
  streams: string[];
  stats: Variable[];
  /** Those with live amounts, each after those that it follows. */
  liveStats: Variable[];
  states: Variable[];
  /** The states by cell, so one for each row of those that are per a table. */
  cells: Variable[];
  bags: Bag[];
  rules: Rollable[];
  sources: Source[];
  /** Every expression, for compiling. */
  queries: Query[];
}

export const atRank = <T>(byRank: T[], rank: number): T => byRank[Math.min(rank, byRank.length) - 1];

export function find<T extends Declaration>(program: Program, name: string, ...kinds: Declaration["kind"][]): T {
  const found = program.byName.get(name);
  return found && kinds.includes(found.kind) ? (found as T) : fail(`the pack has no ${kinds.join(" or ")} called ${name}`);
}

/** Takes a value of the right type. */
export function check(variable: Variable, v: Value, place = ""): Value {
  return allows(variable.domain, v) ? v : fail(`${variable.kind} ${variable.name} cannot be ${brief(v)}`, place);
}

/** Returns a value from outside the pack as a variable would hold it. */
export function accept(variable: Variable, v: Value): Value {
  return check(variable, fit(v, variable.type) ?? fail(`${variable.kind} ${variable.name} cannot be ${brief(v)}`));
}
