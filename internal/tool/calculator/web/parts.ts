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
  const marks = new Set([1]);
  const tails = [0.9, 0.75, 0.5, 0.25, 0.1, 0.05, 0.01, 0.001];
  for (let i = 1, tail = 1 - chances[0]; i <= last; tail -= chances[i++]) {
    while (tail <= tails[0]) {
      marks.add(i);
      tails.shift();
    }
  }
  marks.add(last);
  for (let i = 1; i < mostMarks && marks.size < mostMarks; i++) marks.add(Math.ceil((i * last) / mostMarks));
  return [...marks].sort((a, b) => a - b);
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
    if (name && values.length === 1 && values[0] === "") return [];
    if (!isNum(values[0])) return [eachOutcome(title, get, values)];
    return [{ ...(values.length > mostNumbers ? thresholds : eachOutcome)(title, get, values), number: get as Part["number"] }];
  }

  return effect.stacks ? [chest(effect.stacks)] : of(type, "", (result) => result);
}
