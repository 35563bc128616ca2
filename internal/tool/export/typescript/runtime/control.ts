// The forms that choose what to evaluate, or change state.

import { fail, refuse } from "./error.js";
import { binary, countOf, type Form, type Forms, memoised, unary } from "./form.js";
import { type Code, checkLength, checkSize, type Machine } from "./machine.js";
import { clamp, type Num } from "./number.js";
import { check, type Node, type Variable } from "./program.js";
import { type List, maxItems, type Row, type Value } from "./value.js";

const maxDepth = 200;

function store(state: Variable, value: Value, m: Machine, place: string): true {
  const { limits, items } = state.domain;
  m.write(state.index, check(state, limits && !items ? clamp(value as Num, limits.lo, limits.hi) : value, place));
  return true;
}

/** Counts a pass of a loop. */
function pass(m: Machine, node: Node): void {
  m.step(1, node.place);
  m.spend(node.size, node.place);
}

function collect(items: Value[], item: Value, node: Node): void {
  if (items.length === maxItems) refuse(`this ${node.operator} has not ended after ${maxItems} passes`, node.place);
  items.push(item);
}

const call: Form = (node, c) => {
  const rule = c.program.rules[node.target];
  const { query, params } = rule;
  const args = node.operands.map((operand) => c.compile(operand));
  return (m) => {
    const frame = m.top;
    m.top += query.slots;
    for (let i = 0; i < args.length; i++) m.stack[frame + i] = check(params[i], args[i](m), node.operands[i].place);
    if (m.depth > maxDepth) refuse(`calls go more than ${maxDepth} deep at rule ${rule.name}`, node.place);
    m.step(1, node.place);
    m.spend(2 * query.slots + args.length, node.place);
    const caller = m.frame;
    m.frame = frame;
    m.depth++;
    const result = m.takeForced(rule) ?? query.run(m);
    m.depth--;
    m.frame = caller;
    m.top = frame;
    return result;
  };
};

export const control: Forms = {
  cached: (node, c) => memoised(c.compile(node.operands[0]), node.target, node.place, c),
  and: (node, c) => {
    const [x, y] = node.operands.map((operand) => c.compile(operand));
    return (m) => x(m) && y(m);
  },
  or: (node, c) => {
    const [x, y] = node.operands.map((operand) => c.compile(operand));
    return (m) => x(m) || y(m);
  },
  if: (node, c) => {
    const [condition, then, otherwise] = node.operands.map((operand) => c.compile(operand));
    return (m) => (condition(m) ? then(m) : otherwise(m));
  },
  block: (node, c) => {
    const statements = node.operands.map((operand) => c.compile(operand));
    const result = statements.pop() as Code;
    return (m) => {
      for (const statement of statements) statement(m);
      return result(m);
    };
  },
  let: (node, c) => {
    const value = c.compile(node.operands[0]);
    return (m) => {
      m.stack[m.frame + node.slot] = value(m);
      return true;
    };
  },
  set: (node, c) => {
    const [state, value] = [c.program.cells[node.target], c.compile(node.operands[0])];
    return (m) => store(state, value(m), m, node.place);
  },
  "set of a row": binary((row: Row, value: Value, m, node) =>
    store(m.program.cells[node.target + row.index], value, m, node.place),
  ),
  "set of every row": (node, c) => {
    const state = c.program.states.find(({ index }) => index === node.target);
    const rows = state?.per?.rows ?? [];
    return unary((list: List, m) => {
      if (list.length !== rows.length)
        fail(`state ${state?.name} has ${rows.length} values, but this list has ${list.length}`, node.place);
      return rows.every((row, i) => store(row, list[i], m, node.place));
    })(node, c);
  },
  call,

  of: (node, c) => {
    const [count, item] = [c.compile<Num>(node.operands[0]), c.compile(node.operands[1])];
    return (m) => {
      const length = checkLength(countOf(count(m), node.operands[0]), node.place);
      m.step(length, node.place);
      m.spend(length * node.operands[1].size, node.place);
      const items: Value[] = [];
      while (items.length < length) items.push(item(m));
      return checkSize(items, node.place);
    };
  },
  for: (node, c) => {
    const [list, item, filter] = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      const items: Value[] = [];
      for (const each of list(m) as List) {
        m.spend(node.size - node.operands[0].size, node.place);
        m.stack[m.frame + node.slot] = each;
        if (filter && !filter(m)) continue;
        items.push(item(m));
        m.step(1, node.place);
      }
      return checkSize(items, node.place);
    };
  },
  until: (node, c) => {
    const [item, condition] = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      const items: Value[] = [];
      do {
        pass(m, node);
        collect(items, item(m), node);
        m.stack[m.frame + node.slot] = items[items.length - 1];
      } while (!condition(m));
      return checkSize(items, node.place);
    };
  },
  while: (node, c) => {
    const [item, condition] = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      const items: Value[] = [];
      while (condition(m)) {
        pass(m, node);
        collect(items, item(m), node);
      }
      return checkSize(items, node.place);
    };
  },
  given: (node, c) => {
    const [item, condition] = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      for (const before = m.changes; ; m.undo(before)) {
        pass(m, node);
        const value = item(m);
        m.stack[m.frame + node.slot] = value;
        if (condition(m)) return value;
      }
    };
  },
};
