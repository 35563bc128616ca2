// The functions of lists.

import { fail } from "./error.js";
import { atMost, binary, type Form, type Forms, unary } from "./form.js";
import { checkLength, checkSize, type Machine } from "./machine.js";
import { add, div, floor, less, type Num, sign, sub } from "./number.js";
import type { Node } from "./program.js";
import { brief } from "./spelling.js";
import { compare, equal, identity, type List, type Rec, sizeOf, type Value } from "./value.js";

/** Counts the items of a new list as steps. */
function made(list: List, m: Machine, node: Node): List {
  m.step(list.length, node.place);
  return list;
}

/** Charges for going through a list so many times. */
function searched(list: List, m: Machine, node: Node, times = 0.5): List {
  m.spend(times * sizeOf(list), node.place);
  return list;
}

const ofList = (apply: (list: List, m: Machine, node: Node) => Value): Form =>
  unary((list: List, m, node) => apply(searched(list, m, node), m, node));

/** How a function orders a list, and what it gives of each item. Those with `by` go through pairs of an item and its key. */
interface Order {
  compare(a: Value, b: Value): number;
  give(item: Value): Value;
}

const rising: Order = { compare, give: (item) => item };
const byKey: Order = {
  compare: (a, b) => compare((a as Rec).fields[1], (b as Rec).fields[1]),
  give: (pair) => (pair as Rec).fields[0],
};
const reversed = (order: Order): Order => ({ compare: (a, b) => order.compare(b, a), give: order.give });

const extreme = (order: Order): Form =>
  ofList((list, _, node) => {
    if (list.length === 0) fail(`${node.operator} has nothing to choose from: the list is empty`, node.place);
    return order.give(list.reduce((best, item) => (order.compare(item, best) < 0 ? item : best)));
  });

const sorted = (list: List, order: Order, m: Machine, node: Node): List =>
  searched(list, m, node, Math.log2(list.length + 1))
    .slice()
    .sort(order.compare)
    .map(order.give);

const sort = (order: Order): Form => unary((list: List, m, node) => made(sorted(list, order, m, node), m, node));

const firstInOrder = (order: Order): Form =>
  binary((count: Num, list: List, m, node) =>
    made(sorted(list, order, m, node).slice(0, atMost(count, node.operands[0], list.length)), m, node),
  );

export const lists: Forms = {
  list: (node, c) => {
    const codes = node.operands.map((operand) => c.compile(operand));
    return (m) =>
      made(
        checkSize(
          codes.map((code) => code(m)),
          node.place,
        ),
        m,
        node,
      );
  },
  range: (node, c) => {
    const codes = node.operands.map((operand) => c.compile<Num>(operand));
    return (m) => {
      const [from, to, step] = codes.map((code) => code(m));
      if (sign(step) <= 0) fail(`a range's step must be above 0, but this is ${brief(step)}`, node.place);
      const length = less(to, from) ? 0 : checkLength(add(floor(div(sub(to, from), step)), 1), node.place);
      const items: Num[] = [];
      for (let x = from; items.length < length; x = add(x, step)) items.push(m.number(x, node.place));
      return made(items, m, node);
    };
  },
  "+ of lists": binary((front: List, back: List, m, node) => {
    checkLength(front.length + back.length, node.place);
    return made(checkSize([...front, ...back], node.place), m, node);
  }),
  index: binary((list: List, position: Num, _, node) => {
    const item = typeof position === "number" ? list[position - 1] : undefined;
    return item ?? fail(`there is no item ${brief(position)} in a list of ${list.length}`, node.place);
  }),
  in: binary((x: Value, list: List, m, node) => searched(list, m, node).some((item) => equal(item, x))),
  len: unary((list: List) => list.length),
  last: unary((list: List, _, node) => list[list.length - 1] ?? fail("last of an empty list", node.place)),
  first: binary((count: Num, list: List, m, node) => made(list.slice(0, atMost(count, node.operands[0], list.length)), m, node)),
  sum: ofList((list, m, node) => (list as Num[]).reduce((total, x) => m.number(add(total, x), node.place), 0)),
  count: ofList((list) => list.reduce<number>((count, x) => (x ? count + 1 : count), 0)),
  any: ofList((list) => list.includes(true)),
  all: ofList((list) => !list.includes(false)),
  unique: unary((list: List, m, node) => {
    const seen = new Set<unknown>();
    return made(
      searched(list, m, node, 4).filter((item) => seen.size < seen.add(identity(item)).size),
      m,
      node,
    );
  }),
  flatten: ofList((list, m, node) => {
    const items = (list as Value[][]).flat();
    checkLength(items.length, node.place);
    return made(items, m, node);
  }),
  min: extreme(rising),
  max: extreme(reversed(rising)),
  "min by": extreme(byKey),
  "max by": extreme(reversed(byKey)),
  sort: sort(rising),
  "sort by": sort(byKey),
  lowest: firstInOrder(rising),
  highest: firstInOrder(reversed(rising)),
  "lowest by": firstInOrder(byKey),
  "highest by": firstInOrder(reversed(byKey)),
};
