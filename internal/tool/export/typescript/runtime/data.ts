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
  if (written !== version) fail(`this data has version ${written}, and this runtime reads only ${version}: export both with one release`);
  if (sum !== checksum(tokens.join(" "))) fail("this data is damaged: its checksum does not match");
  return new Reader(tokens).program();
}

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

class Reader {
  private at = 0;
  private files: string[] = [];
  private operators: string[] = [];
  private tables: Table[] = [];
  private shapes: Shape[] = [];
  private readonly types: Type[] = [];
  private readonly cells: Variable[] = [];
  private readonly queries: Query[] = [];

  constructor(private readonly tokens: string[]) {}

  program(): Program {
    this.files = this.list(this.text);
    const streams = this.list(this.text);
    this.tables = this.list(this.emptyTable);
    this.operators = this.list(this.text);
    this.shapes = this.list(this.shape);
    this.list(() => this.types.push(this.newType()));
    const game = this.info("game");
    this.tables.forEach(this.fillTable);
    const stats = this.list((i) => this.variable("stat", i));
    const liveStats = this.list(() => stats[this.int()]);
    for (const stat of liveStats) stat.isLive = true;
    const states = this.list(this.state);
    const bags = this.list(this.bag);
    const rules = this.list(this.rule);
    const events = this.list(() => this.info("event"));
    const sources = this.list((i) => this.source(i, events));
    const byName = new Map([...this.tables, ...stats, ...states, ...bags, ...rules, ...events, ...sources].map((d) => [d.name, d]));
    return { game, byName, streams, stats, liveStats, states, cells: this.cells, bags, rules, sources, queries: this.queries };
  }

  private readonly word = (): string => this.tokens[this.at++] ?? fail("this data is damaged: it ends too soon");
  private readonly int = (): number => Number(this.word());
  private readonly long = (): bigint => BigInt(this.word());
  private readonly list = <T>(item: (i: number) => T): T[] => times(this.int(), item);
  private readonly optional = <T>(item: () => T): T | undefined => (this.int() ? item() : undefined);
  private readonly type = (): Type => this.types[this.int()];
  private readonly text = (): string => decodeText(this.word());
  private readonly number = (): Num => reduced(...(this.word().split("/").map(BigInt) as [bigint, bigint]));
  private readonly place = (): string => this.word().replace(/^\d+/, (file) => this.files[Number(file)]);

  private readonly shape = (): Shape => {
    const names = this.list(this.text);
    return { names, written: names.map(this.int) };
  };

  private newType(): Type {
    const kind = this.word() as Type["kind"];
    if (kind === "row") return { kind, table: this.tables[this.int()] };
    if (kind === "list") return { kind, item: this.type() };
    if (kind !== "record") return { kind };
    const shape = this.shapes[this.int()];
    return { kind, shape, fields: shape.names.map(this.type) };
  }

  private readonly value = (): Value => {
    const word = this.word();
    switch (word) {
      case "true":
      case "false":
        return word === "true";
      case "row":
        return this.tables[this.int()].rows[this.int()];
      case "table":
        return this.tables[this.int()].rows;
      case "list":
        return this.list(this.value);
      case "record": {
        const shape = this.shapes[this.int()];
        return new Rec(shape, shape.names.map(this.value));
      }
    }
    this.at--;
    return word[0] === "'" ? this.text() : this.number();
  };

  private valueOrNone(): Value | undefined {
    if (this.tokens[this.at] !== "none") return this.value();
    this.at++;
    return undefined;
  }

  private info(kind: Declaration["kind"]): Declaration {
    const [name, doc] = [this.text(), this.text()];
    const annotations = this.list((): [string, Value] => [this.text(), this.value()]);
    const was = annotations.find(([key]) => key === "was")?.[1];
    return { kind, name, savedName: typeof was === "string" && was ? was : name, doc, annotations };
  }

  /** Rows come before cells, since tables can refer to each other. */
  private readonly emptyTable = (): Table => {
    const table = {} as Table;
    table.rows = this.list((i) => new Row(table, i));
    return table;
  };

  private readonly fillTable = (table: Table): void => {
    Object.assign(table, this.info("table"));
    table.columns = this.list(() => ({ name: this.text(), type: this.type(), cells: table.rows.map(this.value) }));
    table.prints = this.optional(() => table.rows.map(this.word));
    table.byKey = new Map(table.rows.map((row) => [identity(keyOf(row)), row]));
  };

  private readonly domain = (): Domain => ({
    limits: this.optional(() => ({ lo: this.number(), hi: this.number(), step: this.number() })),
    items: this.optional(() => this.list(this.value)),
    each: this.optional(this.domain),
  });

  private variable(kind: Declaration["kind"], index: number): Variable {
    return { ...this.info(kind), index, type: this.type(), start: this.valueOrNone(), domain: this.domain(), isLive: false };
  }

  private readonly state = (): Variable => {
    const state = this.variable("state", this.cells.length);
    state.per = this.optional(() => {
      const table = this.tables[this.int()];
      const ofRow = (row: Row): Variable => ({ ...state, name: `${state.name}[${spell(row)}]`, index: state.index + row.index, start: this.value() });
      return { table, rows: table.rows.map(ofRow) };
    });
    for (const cell of state.per?.rows ?? [state]) this.cells.push(cell);
    return state;
  };

  private readonly bag = (index: number): Bag => {
    const [info, items] = [this.info("bag"), this.list(this.value)];
    const copies = items.map(this.int);
    const total = copies.reduce((sum, count) => sum + count);
    if (!Number.isSafeInteger(total)) fail(`bag ${info.name} has more copies than JavaScript can count`);
    return { ...info, params: [], stream: this.int(), query: this.query(), cell: this.cells.length + index, items, copies, total };
  };

  private readonly rule = (): Rollable => ({
    ...this.info("rule"),
    params: this.list((i) => this.variable("parameter", i)),
    stream: this.int(),
    query: this.query(),
  });

  private source(index: number, events: Declaration[]): Source {
    return {
      ...this.info("source"),
      index,
      ranks: this.int(),
      copies: this.int(),
      changes: this.list(this.change),
      triggers: this.list(() => this.trigger(events)),
    };
  }

  private readonly change = (): Change => ({
    place: this.place(),
    stat: this.int(),
    multiplies: this.int() === 1,
    amounts: this.list(this.number),
    live: this.optional(this.query),
  });

  private trigger(events: Declaration[]): Trigger {
    const head = { place: this.place(), key: this.text(), stream: this.int(), event: events[this.int()], until: events[this.int()] };
    const [wait, cooldown, lasts, every] = times(4, () => this.list(this.long));
    const [stacks, condition, duration] = [this.list(this.int), this.optional(this.query), this.optional(this.query)];
    const longest = duration ? this.long() : 0n;
    return { ...head, wait, cooldown, lasts, every, stacks, condition, duration, longest, print: this.word(), changes: this.list(this.change) };
  }

  private readonly query = (): Query => {
    const query = { slots: this.int(), readsStats: this.int() === 1, body: this.node(), run: () => fail("this is not compiled yet") };
    this.queries.push(query);
    return query;
  };

  private readonly node = (): Node => {
    const operator = this.operators[this.int()];
    const [place, type, slot, target, operands] = [this.place(), this.type(), this.int(), this.int(), this.list(this.node)];
    const size = operands.reduce((sum, operand) => sum + operand.size, 1);
    return { operator, place, type, slot, target, operands, value: operator === "constant" ? this.value() : 0, size };
  };
}

export const decodeText = (token: string): string =>
  token.slice(1).replace(/~|%(.{4})/g, (_, unit?: string) => (unit ? String.fromCharCode(Number.parseInt(unit, 16)) : " "));
