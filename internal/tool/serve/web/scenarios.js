// Runs a pack's scenarios, with progress, and shows what they came to.

import { problemOf, stream } from "./api.js";
import { bar, button, byId, fill, h, labelOf, place, prose, tint, whenChanged } from "./dom.js";
import { downloadMenu, chartOffers } from "./downloads.js";
import { changeView, lineView } from "./figures.js";
import { ChartView } from "./chart.js";
import { counted, problemView } from "./problems.js";
import { change, follow, scenes, view } from "./view.js";

/** @import { Offer } from "./downloads.js" */
/** @import { Chart, Played, Scenario, Table } from "./types.js" */

// One runs at a time, so that the sliders are never short of a connection or a core.
let running = new AbortController();

/**
 * @param {string} title
 * @param {() => Offer[]} offers
 * @param {...HTMLElement} content
 */
const cardOf = (title, offers, ...content) =>
  h("article", { class: "card" }, h("header", {}, h("h3", {}, title), h("span", { class: "tools" }, downloadMenu(offers))), ...content);

/**
 * @param {string} scenario
 * @param {Table} table
 */
function tableView(scenario, { title, measure, rows, fullBar, csv, warnings = [] }) {
  const offer = { label: "Table as CSV", file: `${scenario}-${title}.csv`, make: async () => new Blob([csv]) };
  const lines = rows.map((row) => tint(lineView(row, row.figure.text, fullBar > 0 && bar(row.value / fullBar), row.figure.note, changeView(row.figure)), row.color));
  const table = h("div", { class: "scroller" }, h("table", { class: "lines" }, h("tbody", {}, ...lines)));
  const doubts = warnings.map((warning) => h("p", {}, h("span", { class: "tag warning" }, "rare result"), " ", warning));
  return cardOf(title, () => [offer], h("p", { class: "doc" }, measure), table, ...doubts);
}

/**
 * @param {string} scenario
 * @param {Chart} chart
 * @param {string[]} notes
 */
function chartView(scenario, chart, notes) {
  const drawn = new ChartView();
  drawn.show(chart);
  return cardOf(chart.title, () => chartOffers("Chart", `${scenario}-${chart.title}`, chart, { notes }), drawn.element);
}

/**
 * @param {string} scenario
 * @param {Played} played
 */
const playedView = (scenario, { caption, tables, charts, notes }) => [
  h("p", { class: "faint" }, [caption, "Beside each mean is its 95% interval.", ...notes].join(" ")),
  h("div", { class: "cards" }, ...tables.map((table) => tableView(scenario, table)), ...charts.map((chart) => chartView(scenario, chart, [caption, ...notes]))),
];

function seedBox() {
  const box = h("input", { type: "number", class: "seed", min: 0, max: Number.MAX_SAFE_INTEGER, required: true });
  box.addEventListener("change", () => box.reportValidity() && change(() => (view.scene.seed = box.valueAsNumber)));
  const show = whenChanged((/** @type {number} */ seed) => (box.value = String(seed)));
  return { element: h("label", {}, "Seed ", box), sync: () => show(view.scene.seed) };
}

/** @param {Scenario} scenario */
function headingView(scenario) {
  const given = Object.entries(scenario.given).map(([name, values]) => `${name} = ${values.join(" and ")}`).join(", ");
  return [
    h("h2", {}, labelOf(scenario)),
    scenario.doc && h("p", {}, ...prose(scenario.doc)),
    given && h("p", { class: "faint" }, "It starts with ", h("code", {}, given), ", except where you have moved a setting."),
  ];
}

/** @param {string} name */
function scenarioWidget(name) {
  let [present, played] = ["", ""];
  const counts = [100, 1000, 10_000, 100_000].map((n) => h("option", { value: n, selected: n === 1000 }, counted(n, "run")));
  const runs = h("select", { "aria-label": "Number of runs" }, ...counts);
  const seed = seedBox();
  const progress = h("progress", { max: 1, hidden: true, "aria-label": "Progress" });
  const outdated = h("span", { class: "tag warning outdated", hidden: true }, "stale: run it again");
  const [heading, results] = [h("div", { class: "heading" }), h("div", { class: "result" })];
  const markOutdated = () => (outdated.hidden = played === "" || played === present);

  const run = async () => {
    const stopping = !progress.hidden;
    running.abort();
    if (stopping) return;
    const { signal } = (running = new AbortController());
    const asked = present;
    [progress.value, progress.hidden, go.textContent] = [0, false, "Stop"];
    try {
      const request = { ...scenes(), scenario: name, times: Number(runs.value) };
      await stream("scenario", request, signal, (/** @type {{progress?: number, played?: Played}} */ news) => {
        progress.value = news.progress ?? 1;
        if (!news.played) return;
        played = asked;
        fill(results, ...playedView(name, news.played));
      });
    } catch (error) {
      if (!signal.aborted) fill(results, problemView(problemOf(error)));
    }
    [progress.hidden, go.textContent] = [true, "Run"];
    markOutdated();
  };
  const go = button({ class: "primary" }, run, "Run");
  const panel = h("div", { class: "panel" }, heading, h("div", { class: "run" }, go, runs, seed.element, progress, outdated));
  const showHeading = whenChanged((/** @type {Scenario} */ scenario) => fill(heading, ...headingView(scenario)));
  /**
   * @param {Scenario} scenario
   * @param {string} conditions all else that a run depends on
   */
  const sync = (scenario, conditions) => {
    showHeading(scenario);
    seed.sync();
    present = scenario.version + conditions;
    markOutdated();
  };
  const stop = () => !progress.hidden && running.abort();
  return { element: h("section", { class: "scenario", "data-name": name }, panel, results), sync, stop };
}

export function startScenarios() {
  /** @type {Map<string, ReturnType<typeof scenarioWidget>>} */
  let widgets = new Map();
  const help = h("p", { class: "faint" }, "This pack has no scenario. Add one to see how luck plays out over a stretch of play.");
  follow(({ outline: { scenarios, rules } }) => {
    const before = widgets;
    widgets = new Map(scenarios.map(({ name }) => [name, before.get(name) ?? scenarioWidget(name)]));
    for (const [name, widget] of before) if (!widgets.has(name)) widget.stop();
    place(byId("scenarios"), widgets.size > 0 ? [...widgets.values()].map((widget) => widget.element) : [help]);
    const isArgument = (/** @type {string} */ name) => name.includes(".") && rules.some((rule) => name.startsWith(`${rule.name}.`));
    const settings = [...view.scene.set].filter(([name]) => !isArgument(name)).sort();
    const conditions = JSON.stringify([settings, view.scene.seed, scenes().pin]);
    for (const scenario of scenarios) widgets.get(scenario.name)?.sync(scenario, conditions);
  });
}
