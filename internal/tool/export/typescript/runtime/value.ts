// The language's values, their types and their limits.

import { utf8 } from "./draw.js";
import { Big, bits, compareNums, div, isNum, isWhole, less, type Num, sub } from "./number.js";
import type { Table } from "./program.js";

export const maxItems = 100_000;
export const maxSteps = 1_000_000;
export const maxTextBytes = 1 << 20;

export type Value = Num | boolean | string | Row | Rec | readonly Value[];
export type List = readonly Value[];

/** There is one object for each row. */
export class Row {
  readonly table: Table;
  readonly index: number;

  constructor(table: Table, index: number) {
    this.table = table;
    this.index = index;
  }
}

export interface Shape {
  /** Sorted. */
  names: string[];
  /** Indexes into the names, in the order that they were written. */
  written: number[];
}

export class Rec {
  readonly shape: Shape;
  readonly fields: List;

  constructor(shape: Shape, fields: List) {
    this.shape = shape;
    this.fields = fields;
  }
}

export type Type =
  | { kind: "never" | "number" | "bool" | "text" }
  | { kind: "row"; table: Table }
  | { kind: "list"; item: Type }
  | { kind: "record"; shape: Shape; fields: Type[] };

export interface Domain {
  /** A step of 0 is none. */
  limits?: { lo: Num; hi: Num; step: Num };
  items?: List;
  each?: Domain;
}

export const isList = (v: unknown): v is List => Array.isArray(v);
export const keyOf = (v: Value): Value => (v instanceof Row ? v.table.columns[0].cells[v.index] : v);
export const partsOf = (v: Value): List => (v instanceof Rec ? v.fields : isList(v) ? v : []);

/** Orders texts by their UTF-8 bytes, where JavaScript would go by UTF-16. */
export function compareTexts(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** Orders two values of one type. Where the language has no order, this gives a steady one. */
export function compare(a: Value, b: Value): number {
  if (isNum(a)) return compareNums(a, b as Num);
  if (a instanceof Row) return a.index - (b as Row).index;
  if (typeof a === "boolean") return Number(a) - Number(b);
  if (typeof a === "string") return compareTexts(a, b as string);
  const [left, right] = [partsOf(a), partsOf(b)];
  for (let i = 0; i < left.length && i < right.length; i++) {
    const order = compare(left[i], right[i]);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

export const equal = (a: Value, b: Value): boolean => a === b || (typeof a === "object" && compare(a, b) === 0);

/** Returns a key for a Map that is the same for two values of one type just if they are equal. */
export function identity(v: Value): unknown {
  return typeof v !== "object" || v instanceof Row ? v : describe(v);
}

function describe(v: Value): string {
  if (typeof v !== "object") return JSON.stringify(v);
  if (isNum(v)) return `${v.n}/${v.d}`;
  return v instanceof Row ? `${v.index}` : `[${partsOf(v).map(describe).join()}]`;
}

export const byteLength = (text: string): number => (text.length < 21 ? text.length : utf8(text).length);

const sizes = new WeakMap<List, number>();

/** The parts inside a value at any depth, with long texts and numbers counting for several. */
export function sizeOf(v: Value): number {
  if (typeof v === "string") return byteLength(v) >> 6;
  if (typeof v !== "object") return 0;
  if (v instanceof Big) return bits(v) >> 8;
  const parts = partsOf(v);
  let size = parts.length > 0 ? sizes.get(parts) : 0;
  if (size === undefined) {
    size = parts.reduce<number>((sum, part) => sum + sizeOf(part) + 1, 0);
    if (size > 64) sizes.set(parts, size); // lists share their parts, so one may be met again and again
  }
  return size;
}

/** Makes rows keys and keys rows, at any depth, to fit a type. It is undefined if that cannot be done. */
export function fit(value: Value | undefined, type: Type): Value | undefined {
  if (value === undefined || (value instanceof Row && type.kind === "row" && value.table === type.table)) return value;
  const v = keyOf(value);
  switch (type.kind) {
    case "number":
      return isNum(v) ? v : undefined;
    case "bool":
      return typeof v === "boolean" ? v : undefined;
    case "text":
      return typeof v === "string" ? v : undefined;
    case "row":
      return fit(v, type.table.columns[0].type) === undefined ? undefined : type.table.byKey.get(identity(v));
    case "list":
      return isList(v) ? fitAll(v, () => type.item) : undefined;
    case "record": {
      const fields = v instanceof Rec && sameNames(v.shape, type.shape) ? fitAll(v.fields, (i) => type.fields[i]) : undefined;
      return fields && new Rec(type.shape, fields);
    }
  }
  return undefined;
}

export const sameNames = (a: Shape, b: Shape): boolean =>
  a.names.length === b.names.length && a.names.every((name, i) => name === b.names[i]);

function fitAll(parts: List, typeAt: (i: number) => Type): List | undefined {
  const fitted = parts.map((part, i) => fit(part, typeAt(i)));
  return fitted.includes(undefined) ? undefined : (fitted as List);
}

/** Takes a value of the right type. */
export function allows({ limits, items, each }: Domain, v: Value): boolean {
  if (each) return (v as List).every((item) => allows(each, item));
  if (items) return items.some((item) => equal(item, v));
  if (!limits) return true;
  const x = v as Num;
  if (less(x, limits.lo) || less(limits.hi, x)) return false;
  return limits.step === 0 || isWhole(limits.step === 1 ? sub(x, limits.lo) : div(sub(x, limits.lo), limits.step));
}
