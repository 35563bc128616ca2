// What the files of operators share.

import { fail } from "./error.js";
import type { Code, Machine, Memo } from "./machine.js";
import { isWhole, type Num, sign } from "./number.js";
import type { Node, Program } from "./program.js";
import { brief } from "./spelling.js";
import type { Value } from "./value.js";

export interface Compiler {
  program: Program;
  /** T is the type that the checker has proved. */
  compile<T = Value>(node: Node): Code<T>;
  newMemo(): number;
}

export type Form = (node: Node, c: Compiler) => Code;

/** By the names of their operators. */
export type Forms = Record<string, Form | undefined>;

/** Makes a form that evaluates its one operand. */
export const unary =
  <X>(apply: (x: X, m: Machine, node: Node) => Value): Form =>
  (node, c) => {
    const x = c.compile<X>(node.operands[0]);
    return (m) => apply(x(m), m, node);
  };

/** Makes a form that evaluates both its operands. */
export const binary =
  <X, Y>(apply: (x: X, y: Y, m: Machine, node: Node) => Value): Form =>
  (node, c) => {
    const [x, y] = [c.compile<X>(node.operands[0]), c.compile<Y>(node.operands[1])];
    return (m) => apply(x(m), y(m), m, node);
  };

/** Judges a count, which a node gave. */
export function countOf(x: Num, from: Node): Num {
  return isWhole(x) && sign(x) >= 0 ? x : fail(`a count must be a whole number, 0 or more, but this is ${brief(x)}`, from.place);
}

export function atMost(x: Num, from: Node, most: number): number {
  const count = countOf(x, from);
  return typeof count === "number" ? Math.min(count, most) : most;
}

/** How many values of a state a memo has room for, from 0. */
const counters = 1024;

/** Lets each actor remember what depends only on its stats, and perhaps on the state in one cell. */
export function memoised<T>(code: Code<T>, cell: number, place: string, c: Compiler): Code<T> {
  const slot = c.newMemo();
  return (m) => {
    const key = cell < 0 ? 0 : m.cells[cell];
    if (m.forced || typeof key !== "number" || key < 0 || key >= counters) return code(m);
    const memo = m.memos[slot]?.[key] as Memo<T> | undefined;
    if (memo !== undefined && memo.epoch === m.epoch) {
      m.step(memo.steps, place);
      return memo.value;
    }
    const before = m.steps;
    const value = code(m);
    m.memos[slot] ??= [];
    m.memos[slot][key] = { epoch: m.epoch, value, steps: m.steps - before };
    return value;
  };
}
