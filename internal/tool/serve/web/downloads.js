// The menus that save charts and tables.

import { post, problemOf } from "./api.js";
import { captionOf, colorIn } from "./chart.js";
import { button, fill, h, icon } from "./dom.js";
import { isDark } from "./theme.js";

/** @import { Chart, Listing, Row } from "./types.js" */
/** @typedef {{label: string, file: string, make: () => Promise<Blob>}} Offer */

const pinColor = "#8957e5";

/**
 * Returns a chart with the colours, the caption and the notes that the page gives it.
 * @param {Chart} chart
 * @param {string} color of whatever has none
 * @param {(string | undefined)[]} notes
 * @returns {Chart}
 */
function asShown(chart, color, notes) {
  const plain = color || getComputedStyle(document.documentElement).accentColor;
  const lone = chart.series.filter((series) => !series.pinned).length === 1;
  return {
    ...chart,
    note: [`${captionOf(chart)}.`, ...notes, chart.note].filter(Boolean).join(" "),
    rows: chart.rows?.map((row) => ({ ...row, color: row.color || plain })),
    series: chart.series.map((series) => ({ ...series, color: series.pinned && lone ? pinColor : colorIn(chart, series.id) || plain })),
  };
}

/**
 * @param {string} label
 * @param {string} name of the file, without its ending
 * @param {Chart | undefined} chart
 * @param {{notes: (string | undefined)[], color?: string, formats?: string[]}} about
 * @returns {Offer[]}
 */
export function chartOffers(label, name, chart, { notes, color = "", formats = ["svg", "png", "csv"] }) {
  if (!chart) return [];
  return formats.map((format) => ({
    label: `${label} as ${format.toUpperCase()}`,
    file: `${name}.${format}`,
    make: async () => (await post("chart", { chart: asShown(chart, color, notes), format, dark: isDark() })).blob(),
  }));
}

/**
 * Returns the chart of a table of outcomes.
 * @param {string} title
 * @param {Listing} listing
 * @param {(row: Row) => string | undefined} colorOf
 * @returns {Chart}
 */
export function barsOf(title, { rows, field, columns, note = "" }, colorOf) {
  const sides = rows.some((row) => row.figure.was !== undefined) ? [false, true] : [false];
  const kind = rows.find((row) => row.figure.kind)?.figure.kind;
  return {
    kind: "bars",
    title,
    note,
    x: { label: field ?? (columns ? "item" : ""), format: "" },
    y: { label: kind ? `Chance (${kind})` : "Chance", format: "percent" },
    rows: rows.map((row) => ({ title: row.title, icon: row.icon, color: colorOf(row) ?? "" })),
    series: sides.map((pinned) => ({ id: "", title: "", icon: "", color: "", pinned, points: rows.map((row, i) => ({ x: i, y: pinned ? (row.pinned ?? 0) : row.value })) })),
  };
}

/** @param {Offer} offer */
async function save({ file, make }) {
  const address = URL.createObjectURL(await make());
  h("a", { href: address, download: file.replace(/[^\p{L}\p{N}._]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {() => Offer[]} offers is asked each time that the menu opens */
export function downloadMenu(offers) {
  const summary = h("summary", { class: "quiet", "aria-label": "Download", title: "Download" }, icon("download"));
  const list = h("div");
  const menu = h("details", { class: "menu" }, summary, list);
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  /** @param {unknown} error */
  const explain = (error) => {
    const { message, hint } = problemOf(error);
    list.append(h("p", { role: "alert" }, `Not saved: ${message}. ${hint}`));
  };
  summary.addEventListener("click", () => {
    const items = offers().map((offer) => button({ class: "quiet", "data-file": offer.file }, () => save(offer).then(close, explain), offer.label));
    fill(list, ...items, items.length === 0 && h("p", {}, "There are no odds to save."));
  });
  menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
  return menu;
}

/** @param {Event} event */
function closeOthers({ target }) {
  for (const menu of document.querySelectorAll("details")) {
    if (menu.matches(".menu") && target instanceof Node && !menu.contains(target)) menu.open = false;
  }
}

export function startDownloads() {
  document.addEventListener("click", closeOthers);
  document.addEventListener("keyup", closeOthers);
}
