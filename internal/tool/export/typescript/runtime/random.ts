// The forms that draw.

import { fail } from "./error.js";
import { atMost, type Compiler, countOf, type Form, type Forms, memoised } from "./form.js";
import type { Code, Machine } from "./machine.js";
import { add, isWhole, less, type Num, sign, sub, toFloat } from "./number.js";
import type { Bag, Node } from "./program.js";
import { brief } from "./spelling.js";
import { Urn } from "./urn.js";
import { fit, identity, type List, type Value } from "./value.js";

function judgeWeight(weight: Num, from: Node): Num {
  return sign(weight) >= 0 ? weight : fail(`this weight is ${brief(weight)}, and cannot be negative`, from.place);
}

function urnOf(weights: Num[], hasFallback: boolean, node: Node): Urn {
  const urn = new Urn(weights, hasFallback);
  if (hasFallback && urn.isOverfull()) fail("the probabilities add up to more than 100%", node.place);
  if (!hasFallback && urn.left === 0) fail("there is nothing to pick: the list is empty, or all its weights are 0", node.place);
  return urn;
}

/** Lets actors remember a pick's weights, if the exporter has marked them as steady. */
const weighed = <T>(weigh: Code<T>, node: Node, c: Compiler): Code<T> =>
  node.target === 1 ? memoised(weigh, -1, node.place, c) : weigh;

/** Compiles an operand that is evaluated for each item. */
function forEach<T>(node: Node, operand: Node, c: Compiler, judge: (x: T, from: Node) => T): (items: List, m: Machine) => T[] {
  const code = c.compile<T>(operand);
  return (items, m) => {
    m.spend(items.length * operand.size, node.place);
    return items.map((item) => {
      m.stack[m.frame + node.slot] = item;
      return judge(code(m), operand);
    });
  };
}

function weighItems(node: Node, c: Compiler, makeUrn: (weights: Num[]) => Urn): Code<{ items: List; urn: Urn }> {
  const list = c.compile<List>(node.operands[0]);
  const weights = forEach(node, node.operands[1], c, judgeWeight);
  const weigh = (m: Machine) => {
    const items = list(m);
    return { items, urn: makeUrn(weights(items, m)) };
  };
  return weighed(weigh, node, c);
}

/** Returns, for each position, all those that have its key. */
function groupsOf(keys: Value[]): number[][] {
  const groups = new Map<unknown, number[]>();
  return keys.map(identity).map((id, i) => {
    const group = groups.get(id) ?? [];
    group.push(i);
    groups.set(id, group);
    return group;
  });
}

const take: Form = (node, c) => {
  const weigh = weighItems(node, c, (weights) => new Urn(weights, false));
  const wanted = c.compile<Num>(node.operands[2]);
  const keys = node.operands.length > 3 ? forEach<Value>(node, node.operands[3], c, (key) => key) : undefined;
  return (m) => {
    const { items, urn: full } = weigh(m);
    const count = atMost(wanted(m), node.operands[2], items.length);
    const alike = keys && groupsOf(keys(items, m));
    const [urn, taken] = [full.copy(), [] as Value[]];
    m.spend(items.length, node.place);
    while (taken.length < count && urn.left > 0) {
      const chosen = m.chooser.pick(urn);
      for (const gone of alike?.[chosen] ?? [chosen]) urn.remove(gone);
      taken.push(items[chosen]);
      m.step(1, node.place);
    }
    return taken;
  };
};

function drawFrom(bag: Bag, m: Machine, place: string): Value {
  m.spend(16 + bag.items.length / 16, place);
  const before = m.cells[bag.cell] as number[];
  const drawn = before.length > 0 ? before.slice() : bag.copies.map(() => 0);
  const left = drawn.reduce((rest, count) => rest - count, bag.total);
  let item = 0;
  for (let position = m.chooser.below(left) as number; position >= bag.copies[item] - drawn[item]; item++) {
    position -= bag.copies[item] - drawn[item];
  }
  drawn[item]++;
  m.write(bag.cell, left > 1 ? drawn : []);
  m.step(1, place);
  return bag.items[item];
}

export const random: Forms = {
  dice: (node, c) => {
    const [howMany, howLarge] = node.operands.map((operand) => c.compile<Num>(operand));
    return (m) => {
      const wanted = howMany(m);
      const sides = howLarge(m);
      const count = toFloat(countOf(wanted, node.operands[0]));
      if (!isWhole(sides) || sign(sides) <= 0) fail(`a die cannot have ${brief(sides)} sides`, node.operands[1].place);
      m.step(count, node.place);
      let total: Num = count;
      for (let i = 0; i < count; i++) total = m.number(add(total, m.chooser.below(sides)), node.place);
      return total;
    };
  },
  between: (node, c) => {
    const [low, high] = node.operands.map((operand) => c.compile<Num>(operand));
    return (m) => {
      const lo = low(m);
      const hi = high(m);
      if (!isWhole(lo) || !isWhole(hi) || less(hi, lo)) {
        fail(`between needs whole ends, the lower first, but has ${brief(lo)} and ${brief(hi)}`, node.place);
      }
      m.step(1, node.place);
      return m.number(add(lo, m.chooser.below(add(sub(hi, lo), 1))), node.place);
    };
  },
  chance: (node, c) => {
    const p = c.compile<Num>(node.operands[0]);
    return (m) => {
      const won = m.chooser.chance(p(m));
      m.step(1, node.place);
      return won;
    };
  },
  "pick of arms": (node, c) => {
    const codes = node.operands.map((operand) => c.compile(operand));
    const [weights, results] = [codes.slice(0, node.slot) as Code<Num>[], codes.slice(node.slot)];
    const weigh = (m: Machine) => weights.map((weight, i) => judgeWeight(weight(m), node.operands[i]));
    const urn = weighed((m) => urnOf(weigh(m), results.length > weights.length, node), node, c);
    return (m) => {
      const chosen = m.chooser.pick(urn(m));
      m.step(1, node.place);
      return results[chosen](m);
    };
  },
  pick: (node, c) => {
    const fallback = node.operands.length > 2 ? c.compile(node.operands[2]) : undefined;
    const weigh = weighItems(node, c, (weights) => urnOf(weights, fallback !== undefined, node));
    const { type } = node.operands[0];
    // Beside an otherwise of another type, an item's rows become keys.
    const converts = type.kind === "list" && type.item !== node.type;
    return (m) => {
      const { items, urn } = weigh(m);
      const chosen = m.chooser.pick(urn);
      m.step(1, node.place);
      if (fallback && chosen === items.length) return fallback(m);
      return converts ? (fit(items[chosen], node.type) as Value) : items[chosen];
    };
  },
  take,
  "take distinct": take,
  "draw from a bag": (node, c) => {
    const bag = c.program.bags[node.target];
    return (m) => m.takeForced(bag) ?? drawFrom(bag, m, node.place);
  },
};
