// Reading, arithmetic, comparisons, texts and records.

import { fail, refuse } from "./error.js";
import { binary, type Form, type Forms, unary } from "./form.js";
import { checkSize, type Machine } from "./machine.js";
import type { Num } from "./number.js";
import * as num from "./number.js";
import type { Node, Source } from "./program.js";
import * as real from "./real.js";
import { brief } from "./spelling.js";
import {
  byteLength,
  compare,
  equal,
  fit,
  isList,
  keyOf,
  maxTextBytes,
  Rec,
  type Row,
  type Shape,
  sizeOf,
  type Value,
} from "./value.js";

const arithmetic = (apply: (x: Num, y: Num) => Num): Form =>
  binary((x: Num, y: Num, m, node) => m.number(apply(x, y), node.place));

const division = (apply: (x: Num, y: Num) => Num): Form =>
  binary((x: Num, y: Num, m, node) =>
    y === 0 ? fail(`division by zero: ${brief(x)} is divided by 0`, node.place) : m.number(apply(x, y), node.place),
  );

const floorDiv = (x: Num, y: Num): Num => num.floor(num.div(x, y));

const ordering = (holds: (order: number) => boolean): Form => binary((x: Value, y: Value) => holds(compare(x, y)));

const equality = (wanted: boolean): Form =>
  binary((x: Value, y: Value, m, node) => {
    if (isList(x) || x instanceof Rec) m.spend(sizeOf(x), node.place);
    return equal(x, y) === wanted;
  });

function irrational(result: Num, m: Machine, node: Node): Num {
  m.spend(100, node.place);
  return m.number(result, node.place);
}

function power(x: Num, y: Num, m: Machine, node: Node): Num {
  if (x === 0 && num.sign(y) < 0) fail(`0 to the negative power ${brief(y)} is a division by zero`, node.place);
  if (num.sign(x) < 0 && !num.isWhole(y)) fail(`the negative number ${brief(x)} to the fractional power ${brief(y)}`, node.place);
  return num.isWhole(y) ? m.number(num.powWhole(x, y, node.place), node.place) : irrational(real.pow(x, y, node.place), m, node);
}

const roundToDigits = binary((x: Num, digits: Num, m, node) => {
  if (!num.isWhole(digits)) fail(`round needs a whole number of digits, but this is ${brief(digits)}`, node.operands[1].place);
  return m.number(num.roundTo(x, m.number(num.powWhole(10, num.neg(digits), node.place), node.place)), node.place);
});

export const operators: Forms = {
  constant:
    ({ value }) =>
    () =>
      value,
  local:
    ({ slot }) =>
    (m) =>
      m.stack[m.frame + slot],
  stat:
    ({ target }) =>
    (m) =>
      m.totals[target],
  state:
    ({ target }) =>
    (m) =>
      m.cells[target],
  "state of a row": unary((row: Row, m, node) => m.cells[node.target + row.index]),
  rank: unary((key: Value, m, node) => {
    const source = m.program.byName.get(keyOf(key) as string);
    if (source?.kind !== "source") fail(`there is no source called ${brief(key)}`, node.place);
    return m.totals[m.program.stats.length + (source as Source).index];
  }),

  negation: unary(num.neg),
  not: unary((x: boolean) => !x),
  "+": (node, c) => {
    const [x, y] = node.operands.map((operand) => c.compile<Num>(operand));
    return (m) => m.number(num.add(x(m), y(m)), node.place);
  },
  "-": arithmetic(num.sub),
  "*": arithmetic(num.mul),
  "/": division(num.div),
  "//": division(floorDiv),
  mod: division((x, y) => num.sub(x, num.mul(floorDiv(x, y), y))),
  "^": binary(power),
  "==": equality(true),
  "!=": equality(false),
  "<": ordering((order) => order < 0),
  "<=": ordering((order) => order <= 0),
  ">": ordering((order) => order > 0),
  ">=": ordering((order) => order >= 0),

  floor: unary(num.floor),
  ceil: unary(num.ceil),
  trunc: unary(num.trunc),
  abs: unary(num.abs),
  round: (node, c) => (node.operands.length === 1 ? unary(num.round) : roundToDigits)(node, c),
  clamp: (node, c) => {
    const [value, low, high] = node.operands.map((operand) => c.compile<Num>(operand));
    return (m) => {
      const [x, lo, hi] = [value(m), low(m), high(m)];
      return num.less(hi, lo)
        ? fail(`clamp has its low end ${brief(lo)} above its high end ${brief(hi)}`, node.place)
        : num.clamp(x, lo, hi);
    };
  },
  sqrt: unary((x: Num, m, node) =>
    num.sign(x) < 0 ? fail(`sqrt of the negative number ${brief(x)}`, node.place) : irrational(real.sqrt(x), m, node),
  ),
  ln: unary((x: Num, m, node) =>
    num.sign(x) <= 0
      ? fail(`ln needs a number above 0, but has ${brief(x)}`, node.place)
      : irrational(real.ln(x, node.place), m, node),
  ),
  exp: unary((x: Num, m, node) => irrational(real.exp(x, node.place), m, node)),

  "+ of texts": binary((x: string, y: string, m, node) => {
    const text = x + y;
    m.spend(text.length >> 3, node.place);
    const isTooLong = 3 * text.length > maxTextBytes && byteLength(text) > maxTextBytes;
    return isTooLong ? refuse(`this text would be longer than ${maxTextBytes} bytes`, node.place) : text;
  }),
  record: (node, c) => {
    const { shape } = node.type as { shape: Shape };
    const codes = node.operands.map((operand) => c.compile(operand));
    return (m) => {
      const fields = new Array<Value>(codes.length);
      for (let i = 0; i < codes.length; i++) fields[shape.written[i]] = codes[i](m);
      return checkSize(new Rec(shape, fields), node.place);
    };
  },
  field: unary((record: Rec, _, node) => record.fields[node.slot]),
  cell: unary((row: Row, _, node) => row.table.columns[node.slot].cells[row.index]),
  conversion: unary((x: Value, m, node) => {
    m.spend(2 * sizeOf(x), node.place);
    return fit(x, node.type) ?? fail(`the table has no row for ${brief(x)}`, node.place);
  }),
};
