// Which questions a result raises: the rows of the calculator's tables.

import { add, compareNums, isNum, less, type Num, sign } from "../../export/typescript/runtime/number.js";
import { compare, identity, isList, type List, type Rec, type Type, type Value } from "../../export/typescript/runtime/value.js";
import type { Effect, Look } from "./spec.js";
import { capital, type Words } from "./words.js";

/** A result, or a field of one. */
export interface Part {
  title: string;
  rows: Look[];
  /** The rows that a result counts for, each once. */
  rowsOf(result: Value): number[];
  /** For a number. */
  number?(result: Value): Num;
  /** For a chest: how many a result holds of each row's item. */
  amounts?(result: Value): Map<number, Num>;
}

const mostNumbers = 8;
const mostMarks = 10;
const mostOutcomes = 40;

type Getter = (result: Value) => Value;

function distinct(values: List): Value[] {
  return [...new Map(values.map((v) => [identity(v), v])).values()];
}

const placesOf = (values: List): Map<unknown, number> => new Map(values.map((v, i) => [identity(v), i]));

/** Returns each item of a chest with its whole amount. */
export function stacksOf(result: Value, { item, count }: NonNullable<Effect["stacks"]>): { item: Value; amount: Num }[] {
  const stacks = new Map<unknown, { item: Value; amount: Num }>();
  const visit = (v: Value): void => {
    if (isList(v)) {
      v.forEach(visit);
      return;
    }
    const [found, amount] = [item < 0 ? v : (v as Rec).fields[item], count < 0 ? 1 : ((v as Rec).fields[count] as Num)];
    const id = identity(found);
    if (sign(amount) > 0) stacks.set(id, { item: found, amount: add(stacks.get(id)?.amount ?? 0, amount) });
  };
  visit(result);
  return [...stacks.values()];
}

/** Takes the chances of some numbers, worst first, and returns the places of those that tell most. */
function marksAmong(chances: number[]): number[] {
  const last = chances.length - 1;
  // The next try is sure to reach its own worst, even if a later one is not.
  const first = Math.min(chances.findIndex((p) => p > 0) + 1, last);
  const found = new Set([first]);
  const tails = [0.9, 0.75, 0.5, 0.25, 0.1, 0.05, 0.01, 0.001];
  for (let i = 1, tail = 1 - chances[0]; i <= last; tail -= chances[i++]) {
    while (tail <= tails[0]) {
      found.add(i);
      tails.shift();
    }
  }
  const marks = [...found.add(last)];
  while (marks.length < Math.min(mostMarks, last - first + 1)) {
    const gaps = marks.slice(1).map((mark, i) => mark - marks[i]);
    const widest = gaps.indexOf(Math.max(...gaps));
    marks.splice(widest + 1, 0, marks[widest] + (gaps[widest] >> 1));
  }
  return marks;
}

/** Takes all the results that were met. Those of the next roll come first, and have shares. */
export function partsOf(effect: Effect, type: Type, results: List, shares: number[], words: Words): Part[] {
  function chest(fields: NonNullable<Effect["stacks"]>): Part {
    const items = distinct(results.flatMap((result) => stacksOf(result, fields).map(({ item }) => item))).sort(compare);
    const places = placesOf(items);
    const amounts = (result: Value) =>
      new Map(stacksOf(result, fields).map(({ item, amount }) => [places.get(identity(item)) as number, amount]));
    const rows = items.map((item) => words.look(item));
    return { title: words.say("item"), rows, rowsOf: (result) => [...amounts(result).keys()], amounts };
  }

  function eachOutcome(title: string, get: Getter, values: List): Part {
    const kept = values.slice(0, mostOutcomes).sort(compare);
    const [places, rows] = [placesOf(kept), kept.map((v) => words.look(v, effect.unit))];
    if (kept.length < values.length) rows.push({ label: words.say("other") });
    return { title, rows, rowsOf: (result) => [places.get(identity(get(result))) ?? kept.length] };
  }

  /** Whole lists of records say nothing, so each label in them has its chance of being there. */
  function anyItem(title: string, get: (result: Value) => List): Part {
    const labels = distinct(results.flatMap(get)).sort(compare);
    const places = placesOf(labels);
    return {
      title,
      rows: labels.map((label) => words.look(label)),
      rowsOf: (result) => distinct(get(result)).map((label) => places.get(identity(label)) as number),
    };
  }

  /** Too many numbers are told by some that can be reached, from the second worst to the best. */
  function thresholds(title: string, get: Getter, values: List): Part {
    const sorted = (values.slice() as Num[]).sort(compareNums);
    if (effect.lowerIsBetter) sorted.reverse();
    const [places, weights] = [placesOf(sorted), sorted.map(() => 0)];
    for (const [i, share] of shares.entries()) weights[places.get(identity(get(results[i]))) as number] += share;
    const marks = marksAmong(weights).map((i) => sorted[i]);
    const reaches = (x: Num, mark: Num): boolean => !(effect.lowerIsBetter ? less(mark, x) : less(x, mark));
    return {
      title,
      rows: marks.map((mark) => ({
        label: words.say(effect.lowerIsBetter ? "atMost" : "atLeast", words.number(mark, effect.unit)),
      })),
      rowsOf: (result) => {
        const x = get(result) as Num;
        return [...marks.keys()].filter((i) => reaches(x, marks[i]));
      },
    };
  }

  function of(type: Type, name: string, get: Getter): Part[] {
    const title = capital(name) || words.say("result");
    if (type.kind === "record") {
      return type.shape.written.flatMap((i) =>
        of(type.fields[i], `${name} ${words.field(type.shape.names[i])}`.trim(), (result) => (get(result) as Rec).fields[i]),
      );
    }
    if (type.kind === "bool") {
      const label = words.say(name ? "yes" : "success");
      return [{ title, rows: [{ label }], rowsOf: (result) => (get(result) ? [0] : []) }];
    }
    const values = distinct(results.map(get));
    if (type.kind === "list" && type.item.kind === "number" && values.length > mostMarks) {
      return of(type.item, words.say("sum", title), (result) => (get(result) as Num[]).reduce(add, 0));
    }
    if (type.kind === "list" && type.item.kind === "record" && values.length > mostMarks) {
      const { shape, fields } = type.item;
      const parts = shape.written
        .filter((i) => fields[i].kind === "text" || fields[i].kind === "row")
        .map((i) =>
          anyItem(capital(`${name} ${words.field(shape.names[i])}`.trim()), (result) =>
            (get(result) as Rec[]).map((item) => item.fields[i]),
          ),
        );
      if (parts.length > 0) return parts;
    }
    if (name && values.length === 1 && values[0] === "") return [];
    if (!isNum(values[0])) return [eachOutcome(title, get, values)];
    return [{ ...(values.length > mostNumbers ? thresholds : eachOutcome)(title, get, values), number: get as Part["number"] }];
  }

  return effect.stacks ? [chest(effect.stacks)] : of(type, "", (result) => result);
}
