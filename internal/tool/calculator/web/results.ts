// An answer's tables.

import type { Answer, Figure, Table } from "./answer.js";
import { type Child, element, small } from "./dom.js";
import type { Effect, Look, Unit } from "./spec.js";
import { leastChance, type Words } from "./words.js";

export function looked({ label, color }: Look): Child[] {
  const dot = color && element("span", { className: "dot" });
  if (dot) dot.style.color = color;
  return [dot, dot && " ", label];
}

/** The figure in full is its value, for those who would copy it. */
function figured(figure: Figure, write: (x: number, digits: number) => string): Child[] {
  const { value, exact, interval } = figure;
  const text = interval ? `≈\u00a0${write(value, 3)}` : write(value, 4);
  const [low, high] = interval?.map((end) => write(end, 3)) ?? [];
  return [element("data", { value: exact ?? `${value}` }, text), low !== high && small(`${low} – ${high}`)];
}

function chanceCell(words: Words, figure: Figure | undefined, hasOneIn: boolean): HTMLElement {
  if (!figure) return element("td", {}, "?");
  const { value, interval, isCertain } = figure;
  const isRare = hasOneIn && !interval && value >= leastChance && value < 0.1;
  const cell = element(
    "td",
    { className: "chance" },
    ...figured(figure, (p, digits) => words.chance(p, isCertain || interval !== undefined, digits)),
    isRare && small(words.say("oneIn", words.figure(1 / value, "", 3))),
  );
  cell.style.setProperty("--share", `${100 * value}%`);
  return cell;
}

function tableOf(words: Words, { title, rows, mean }: Table, unit: Unit, tries: number): HTMLElement {
  if (rows.length === 1 && rows[0].chance.isCertain && rows[0].within && !rows[0].amount) {
    return element("p", {}, `${title}: `, element("strong", {}, ...looked(rows[0].look)), " ", small(words.say("always")));
  }
  const numberCell = (figure: Figure, unit: Unit) =>
    element("td", {}, ...figured(figure, (x, digits) => words.figure(x, unit, digits + 1)));
  const heads = [title, words.say("chance"), words.say("within", words.figure(tries))];
  if (rows[0]?.amount) heads.push(words.say("amount"));
  const row = (head: Child[], ...cells: Child[]) => element("tr", {}, element("th", { scope: "row" }, ...head), ...cells);
  const body = element("tbody");
  for (const { look, chance, within, amount } of rows) {
    body.append(
      row(looked(look), chanceCell(words, chance, true), chanceCell(words, within, false), amount && numberCell(amount, "")),
    );
  }
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head)))),
    body,
    mean && rows.length > 1 && element("tfoot", {}, row([words.say("average")], numberCell(mean, unit), element("td"))),
  );
  return element("div", { className: "wide" }, table);
}

export function results(words: Words, effect: Effect, answer: Answer, tries: number): Child[] {
  const { tables, totals, sampledRolls, sampledRuns, hasWaits, laterError } = answer;
  const notes = [
    sampledRolls > 0 && words.say("sampled", words.figure(sampledRolls)),
    sampledRuns > 0 && words.say("sampledWait", words.figure(sampledRuns)),
    sampledRolls + sampledRuns === 0 && words.say("exact"),
    hasWaits ? effect.memory.length > 0 && words.say("memory") : words.say("noWait"),
    laterError && `(${laterError})`,
  ];
  return [
    totals.length > 0 && element("p", { className: "totals" }, words.say("totals", words.list(totals))),
    ...tables.map((table) => tableOf(words, table, effect.unit, tries)),
    element("p", { className: "notes", role: "status" }, notes.filter(Boolean).join(" ")),
  ];
}
