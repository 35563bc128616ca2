// The menus that save charts and tables.

import { post, problemOf } from "./api.js";
import { button, fill, h, icon } from "./dom.js";
import { isDark } from "./theme.js";

/** @import { Chart, Row } from "./types.js" */
/** @typedef {{label: string, file: string, make: () => Promise<Blob>}} Offer */

/**
 * @param {string} label
 * @param {string} name of the file, without its ending
 * @param {Chart | undefined} chart
 * @param {string[]} formats
 * @returns {Offer[]}
 */
export function chartOffers(label, name, chart, formats = ["svg", "png", "csv"]) {
  return (chart ? formats : []).map((format) => ({
    label: `${label} as ${format.toUpperCase()}`,
    file: `${name}.${format}`,
    make: async () => (await post("chart", { chart, format, dark: isDark() })).blob(),
  }));
}

/**
 * Returns the chart of a table of outcomes.
 * @param {string} title
 * @param {Row[]} rows
 * @returns {Chart}
 */
export function barsOf(title, rows) {
  const sides = rows.some((row) => row.pinned !== undefined) ? [false, true] : [false];
  const kind = rows.find((row) => row.figure.kind)?.figure.kind;
  return {
    kind: "bars",
    title,
    note: "",
    x: { label: "", format: "" },
    y: { label: kind ? `Chance (${kind})` : "Chance", format: "percent" },
    rows,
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
    fill(list, ...offers().map((offer) => button({ class: "quiet", "data-file": offer.file }, () => save(offer).then(close, explain), offer.label)));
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
