// Runs a pack's scenarios, with progress, and shows what they came to.

import { problemOf, stream } from "./api.js";
import { bar, button, byId, fill, h, labelOf, prose, tint, whenChanged } from "./dom.js";
import { downloadMenu, chartOffers } from "./downloads.js";
import { changeView, lineView } from "./figures.js";
import { ChartView } from "./chart.js";
import { counted, problemView } from "./problems.js";
import { follow, scenes } from "./view.js";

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
 */
function chartView(scenario, chart) {
  const drawn = new ChartView();
  drawn.show(chart);
  return cardOf(chart.title, () => chartOffers("Chart", `${scenario}-${chart.title}`, chart), drawn.element);
}

/**
 * @param {string} scenario
 * @param {Played} played
 */
const playedView = (scenario, { runs, tables, charts, notes }) => [
  h("p", { class: "faint" }, `${counted(runs, "run")}. Beside each mean is its 95% interval. `, notes.join(" ")),
  h("div", { class: "cards" }, ...tables.map((table) => tableView(scenario, table)), ...charts.map((chart) => chartView(scenario, chart))),
];

/** @param {Scenario} scenario */
function scenarioWidget(scenario) {
  let [present, played] = ["", ""];
  const counts = [100, 1000, 10_000, 100_000].map((n) => h("option", { value: n, selected: n === 1000 }, counted(n, "run")));
  const runs = h("select", { "aria-label": "Number of runs" }, ...counts);
  const progress = h("progress", { max: 1, hidden: true, "aria-label": "Progress" });
  const outdated = h("span", { class: "tag warning outdated", hidden: true }, "stale: run it again");
  const results = h("div", { class: "result" });
  const markOutdated = () => (outdated.hidden = played === "" || played === present);

  const run = async () => {
    const stopping = !progress.hidden;
    running.abort();
    if (stopping) return;
    const { signal } = (running = new AbortController());
    const asked = present;
    [progress.value, progress.hidden, go.textContent] = [0, false, "Stop"];
    try {
      const request = { ...scenes(), scenario: scenario.name, times: Number(runs.value) };
      await stream("scenario", request, signal, (/** @type {{progress?: number, played?: Played}} */ news) => {
        progress.value = news.progress ?? 1;
        if (!news.played) return;
        played = asked;
        fill(results, ...playedView(scenario.name, news.played));
      });
    } catch (error) {
      if (!signal.aborted) fill(results, problemView(problemOf(error)));
    }
    [progress.hidden, go.textContent] = [true, "Run"];
    markOutdated();
  };
  const go = button({ class: "primary" }, run, "Run");
  const element = h(
    "section",
    { class: "scenario", "data-name": scenario.name },
    h(
      "div",
      { class: "panel" },
      h("h2", {}, labelOf(scenario)),
      scenario.doc && h("p", {}, ...prose(scenario.doc)),
      scenario.given && h("p", { class: "faint" }, "It starts with ", h("code", {}, scenario.given), ", except where you have moved a setting."),
      h("div", { class: "run" }, go, runs, progress, outdated),
    ),
    results,
  );
  /** @param {string} conditions all that a run depends on */
  const sync = (conditions) => {
    present = conditions;
    markOutdated();
  };
  return { element, sync };
}

export function startScenarios() {
  /** @type {ReturnType<typeof scenarioWidget>[]} */
  let widgets = [];
  const build = whenChanged((/** @type {Scenario[]} */ scenarios) => {
    running.abort();
    widgets = scenarios.map(scenarioWidget);
    const help = h("p", { class: "faint" }, "This pack has no scenario. Add one to see how luck plays out over a stretch of play.");
    fill(byId("scenarios"), widgets.length === 0 && help, ...widgets.map((widget) => widget.element));
  });
  follow(({ outline, version }) => {
    build(outline.scenarios);
    const { scene, pin } = scenes();
    for (const widget of widgets) widget.sync(JSON.stringify([version, scene.set, pin]));
  });
}
