// A game's calls on an actor, in the language's own values.

import { fail } from "./error.js";
import type { Machine } from "./machine.js";
import { accept, find, type Program, type Rollable, type Variable } from "./program.js";
import type { Sources } from "./sources.js";
import { brief, read } from "./spelling.js";
import { fit, isList, type List, type Row, type Value } from "./value.js";

/** One that is undefined takes its default. */
export type Arguments = readonly (Value | undefined)[];

export const findRule = (program: Program, name: string): Rollable =>
  program.rollable.get(name) ?? find(program, name, "rule", "bag");

/** Finds a stat, a state, or one row's state, written as owned.whip or owned["Iron Ore"]. */
export function findVariable(program: Program, name: string): Variable {
  const at = name.search(/[.[]/);
  const variable = find<Variable>(program, at < 0 ? name : name.slice(0, at), "stat", "state");
  if (at < 0) return variable;
  const key = name[at] === "." ? name.slice(at + 1) : (read(name.slice(at)) as List | undefined)?.[0];
  const row = variable.per && (fit(key, { kind: "row", table: variable.per.table }) as Row | undefined);
  return (row && variable.per?.rows[row.index]) ?? fail(`the pack has no state called ${name}`);
}

/** Returns a value for each parameter. */
export function fillArguments({ kind, name, params }: Rollable, args: Arguments): List {
  if (args.length > params.length)
    fail(`too many arguments for ${kind} ${name}: ${args.length}, where it takes ${params.length}`);
  if (params.length === 0) return args as List;
  return params.map((param, i) => {
    const arg = args[i];
    return arg === undefined ? (param.start ?? fail(`rule ${name} needs an argument for ${param.name}`)) : accept(param, arg);
  });
}

export function roll(m: Machine, rule: Rollable, args: Arguments): Value {
  const stream = m.stream(rule.stream);
  m.draws.begin(stream);
  const result = m.run(rule.query, fillArguments(rule, args), rule);
  stream.count();
  return result;
}

export function force(m: Machine, rule: Rollable, results: List): void {
  const fitted = results.map(
    (result) => fit(result, rule.query.body.type) ?? fail(`cannot force ${rule.name} to give ${brief(result)}`),
  );
  m.force(rule, results.length > 0 ? [...(m.forced?.get(rule) ?? []), ...fitted] : []);
}

export function get({ totals, cells }: Machine, { kind, index, per }: Variable): Value {
  if (kind === "stat") return totals[index];
  return per ? cells.slice(index, index + per.rows.length) : cells[index];
}

/** A state for each row takes one value for them all, or a list with one for each. */
export function set(sources: Sources, variable: Variable, value: Value): void {
  if (variable.kind === "stat") {
    sources.setBase(variable, accept(variable, value));
    return;
  }
  const rows = variable.per?.rows ?? [variable];
  const values = variable.per && isList(value) ? value : rows.map(() => value);
  if (values.length !== rows.length) fail(`state ${variable.name} has ${rows.length} values, but this list has ${values.length}`);
  const accepted = rows.map((row, i) => accept(row, values[i]));
  for (const [i, row] of rows.entries()) sources.machine.cells[row.index] = accepted[i];
}
