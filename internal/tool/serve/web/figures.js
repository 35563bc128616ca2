// Numbers to read, and tables of outcomes, each beside what it was when pinned.

import { bar, h, labelOf, tint } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Figure, Look, Row } from "./types.js" */

/** @param {Figure} figure */
export const changeView = ({ was, change }) =>
  was !== undefined && h("span", { class: "change" }, h("span", { class: "was" }, `was ${was}`), change && h("b", {}, ` ${change}`));

/**
 * A figure's text, with its kind if it is an estimate.
 * @param {Figure} figure
 */
const markedView = ({ text, kind }) => (kind ? h("span", {}, text, " ", h("small", { class: "kind" }, kind)) : text);

/**
 * A row's label. It breaks after an underscore, and within a word only if that is very long.
 * @param {Look} look
 */
const nameView = (look) => labelOf(look).replace(/_|\p{L}{12}(?=\p{L}{3})/gu, "$&\0").split("\0").flatMap((part, i) => [i > 0 && h("wbr"), part]);

/** @param {Figure[]} figures */
export function figuresView(figures) {
  const items = figures.map((figure) =>
    h(
      "div",
      { class: /\d/.test(figure.text) && figure.text.length < 14 ? "figure" : "figure wordy" },
      h("strong", {}, markedView(figure)),
      h("span", { class: "faint" }, [figure.label, figure.note].filter(Boolean).join(" · ")),
      changeView(figure),
    ),
  );
  return h("div", { class: "figures" }, ...items);
}

/**
 * @param {Look} look
 * @param {Child} value
 * @param {Child} length its bar
 * @param {...Child} notes
 */
export function lineView(look, value, length, ...notes) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, ...nameView(look)),
    h("td", { class: "length" }, length),
    h("td", { class: "value" }, value),
    ...notes.map((note) => h("td", { class: "note" }, note)),
  );
}

/**
 * @param {Row[]} rows
 * @param {(row: Row) => string | undefined} colorOf
 * @param {boolean} exact adds the fractions
 */
export function rowsView(rows, colorOf, exact) {
  const longest = Math.max(...rows.flatMap((row) => [row.value, row.pinned ?? 0]));
  const lines = rows.map((row) => {
    const length = bar(row.value / longest, row.figure.was === undefined ? undefined : (row.pinned ?? 0) / longest);
    const line = lineView(row, markedView(row.figure), length, changeView(row.figure) || row.figure.note, ...(exact ? [row.exact] : []));
    line.title = row.exact && `exactly ${row.exact}`;
    line.dataset.id = row.id;
    return tint(line, colorOf(row));
  });
  return h("table", { class: "lines" }, h("tbody", {}, ...lines));
}

/**
 * A drop table. Each item's bar is its chance.
 * @param {Row[]} rows
 * @param {string[]} columns the titles of the cells after the chance
 * @param {(row: Row) => string | undefined} colorOf
 */
export function dropsView(rows, columns, colorOf) {
  /** @param {Figure} figure */
  const cell = (figure) => h("td", { title: figure.note ?? "" }, markedView(figure), changeView(figure));
  const lines = rows.map((row) => {
    const length = bar(row.value, row.figure.was === undefined ? undefined : (row.pinned ?? 0));
    const line = h("tr", {}, h("th", { scope: "row" }, ...nameView(row), length), ...[row.figure, ...(row.cells ?? [])].map(cell));
    line.dataset.id = row.id;
    return tint(line, colorOf(row));
  });
  const titles = ["item", "chance", ...columns].map((title) => h("th", { scope: "col" }, title));
  return h("table", { class: "drops" }, h("thead", {}, h("tr", {}, ...titles)), h("tbody", {}, ...lines));
}
