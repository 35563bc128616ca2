// Reads what luck export writes. The order of the fields below is that of the format.

import { checksum } from "./checksum.js";
import { fail } from "./error.js";
import { type Num, reduced } from "./number.js";
import type { Bag, Change, Declaration, Node, Program, Query, Rollable, Source, Table, Trigger, Variable } from "./program.js";
import { spell } from "./spelling.js";
import { type Domain, identity, keyOf, Rec, Row, type Shape, type Type, type Value } from "./value.js";

const version = "1";

export function readProgram(data: string): Program {
  const [magic, written, sum, ...tokens] = data.trim().split(/\s+/);
  if (magic !== "luck-program") fail("this is not what luck export --data writes");
  if (written !== version)
    fail(`this data has version ${written}, and this runtime reads only ${version}: export both with one release`);
  if (sum !== checksum(tokens.join(" "))) fail("this data is damaged: its checksum does not match");
  return parse(tokens);
}

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

function parse(tokens: string[]): Program {
  let at = 0;
  const word = (): string => tokens[at++] ?? fail("this data is damaged: it ends too soon");
  const int = (): number => Number(word());
  const long = (): bigint => BigInt(word());
  const flag = (): boolean => int() === 1;
  const list = <T>(item: (i: number) => T): T[] => times(int(), item);
  const optional = <T>(item: () => T): T | undefined => (flag() ? item() : undefined);
  const text = (): string => decodeText(word());
  const number = (): Num => reduced(...(word().split("/").map(BigInt) as [bigint, bigint]));
  const place = (): string => word().replace(/^\d+/, (file) => files[Number(file)]);
  const type = (): Type => types[int()];

  const [files, streams] = [list(text), list(text)];
  const tables = list(emptyTable);
  const [operators, shapes] = [list(text), list(shape)];
  const types: Type[] = [];
  list(() => types.push(newType()));
  const cells: Variable[] = [];
  const queries: Query[] = [];
  const game = info("game");
  tables.forEach(fillTable);
  const stats = list((i) => variable("stat", i));
  const liveStats = list(() => Object.assign(stats[int()], { isLive: true }));
  const [states, bags, rules] = [list(state), list(bag), list(rule)];
  const events = list(() => info("event"));
  const sources = list(source);
  const rollable = byNames([...rules, ...bags]);
  const byName = byNames([...tables, ...stats, ...states, ...bags, ...rules, ...events, ...sources]);
  return { game, byName, rollable, streams, stats, liveStats, states, cells, bags, rules, sources, queries };

  function shape(): Shape {
    const names = list(text);
    return { names, written: names.map(int) };
  }

  function newType(): Type {
    const kind = word() as Type["kind"];
    if (kind === "row") return { kind, table: tables[int()] };
    if (kind === "list") return { kind, item: type() };
    if (kind !== "record") return { kind };
    const shape = shapes[int()];
    return { kind, shape, fields: shape.names.map(type) };
  }

  function value(): Value {
    const first = word();
    if (first === "true" || first === "false") return first === "true";
    if (first === "row") return tables[int()].rows[int()];
    if (first === "table") return tables[int()].rows;
    if (first === "list") return list(value);
    if (first === "record") {
      const shape = shapes[int()];
      return new Rec(shape, shape.names.map(value));
    }
    at--;
    return first[0] === "'" ? text() : number();
  }

  function valueOrNone(): Value | undefined {
    if (tokens[at] !== "none") return value();
    at++;
    return undefined;
  }

  function info(kind: Declaration["kind"]): Declaration {
    const [name, doc] = [text(), text()];
    const annotations = list((): [string, Value] => [text(), value()]);
    const was = annotations.find(([key]) => key === "was")?.[1];
    return { kind, name, savedName: typeof was === "string" && was ? was : name, doc, annotations };
  }

  /** Rows come before cells, since tables can refer to each other. */
  function emptyTable(): Table {
    const table = {} as Table;
    table.rows = list((i) => new Row(table, i));
    return table;
  }

  function fillTable(table: Table): void {
    Object.assign(table, info("table"));
    table.columns = list(() => ({ name: text(), type: type(), cells: table.rows.map(value) }));
    table.prints = optional(() => table.rows.map(word));
    table.byKey = new Map(table.rows.map((row) => [identity(keyOf(row)), row]));
  }

  function domain(): Domain {
    const limits = optional(() => ({ lo: number(), hi: number(), step: number() }));
    return { limits, items: optional(() => list(value)), each: optional(domain) };
  }

  function variable(kind: Declaration["kind"], index: number): Variable {
    return { ...info(kind), index, type: type(), start: valueOrNone(), domain: domain(), isLive: false };
  }

  function state(): Variable {
    const whole = variable("state", cells.length);
    const ofRow = (row: Row): Variable => ({
      ...whole,
      name: `${whole.name}[${spell(row)}]`,
      index: whole.index + row.index,
      start: value(),
    });
    const table = optional(() => tables[int()]);
    whole.per = table && { table, rows: table.rows.map(ofRow) };
    for (const cell of whole.per?.rows ?? [whole]) cells.push(cell);
    return whole;
  }

  function bag(index: number): Bag {
    const [about, items] = [info("bag"), list(value)];
    const copies = items.map(int);
    const total = copies.reduce((sum, count) => sum + count);
    if (!Number.isSafeInteger(total)) fail(`bag ${about.name} has more copies than JavaScript can count`);
    return { ...about, params: [], stream: int(), query: query(), cell: cells.length + index, items, copies, total };
  }

  function rule(): Rollable {
    return { ...info("rule"), params: list((i) => variable("parameter", i)), stream: int(), query: query() };
  }

  function source(index: number): Source {
    return { ...info("source"), index, ranks: int(), copies: int(), changes: list(change), triggers: list(trigger) };
  }

  function change(): Change {
    return { place: place(), stat: int(), multiplies: flag(), amounts: list(number), live: optional(query) };
  }

  function trigger(): Trigger {
    const head = { place: place(), key: text(), stream: int(), event: events[int()], until: events[int()] };
    const [wait, cooldown, lasts, every] = times(4, () => list(long));
    const [stacks, condition, duration] = [list(int), optional(query), optional(query)];
    const longest = duration ? long() : 0n;
    return { ...head, wait, cooldown, lasts, every, stacks, condition, duration, longest, print: word(), changes: list(change) };
  }

  function query(): Query {
    const read = { slots: int(), readsStats: flag(), body: node(), run: () => fail("this is not compiled yet") };
    queries.push(read);
    return read;
  }

  function node(): Node {
    const head = { operator: operators[int()], place: place(), type: type(), slot: int(), target: int(), operands: list(node) };
    const size = head.operands.reduce((sum, operand) => sum + operand.size, 1);
    return { ...head, value: head.operator === "constant" ? value() : 0, size };
  }
}

const byNames = <T extends Declaration>(all: T[]): Map<string, T> => new Map(all.map((each) => [each.name, each]));

export const decodeText = (token: string): string =>
  token.slice(1).replace(/~|%(.{4})/g, (_, unit?: string) => (unit ? String.fromCharCode(Number.parseInt(unit, 16)) : " "));
