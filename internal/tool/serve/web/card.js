// One question with its odds, its curve, and what can be done with them.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { barsOf, downloadMenu, chartOffers } from "./downloads.js";
import { dropsView, figuresView, rowsView } from "./figures.js";
import { colorIn, ChartView } from "./chart.js";
import { problemView } from "./problems.js";
import { roller } from "./rolls.js";
import { drawerOf } from "./sight.js";
import { describe, positionOf, scenes, view } from "./view.js";

/** @import { Child } from "./dom.js" */
/** @import { Curve, Chart, Odds, Row, Update } from "./types.js" */

let made = 0;

/**
 * Adds the settings to a chart's note, since a saved chart has no page around it.
 * @param {Chart | undefined} chart
 * @param {string} [along]
 */
function noted(chart, along) {
  const pinned = view.pin ? ` Pinned: ${describe(view.pin.scene, along)}.` : "";
  return chart && { ...chart, note: `With ${describe(view.scene, along)}.${pinned} ${chart.note}`.trim() };
}

export class Card {
  serial = made++;
  /** @type {Odds | undefined} */
  odds;
  /** @type {Curve | undefined} */
  #curve;
  #oddsKey = "";
  #curveKey = "";
  /** @type {{odds?: Odds, curve?: Curve}} */
  #drawn = {};
  #redraw;
  #full;
  #title;
  #roller;
  #body = h("div", { class: "odds" });
  #spread = new ChartView();
  #chart = new ChartView();

  /**
   * @param {object} parts
   * @param {() => string} parts.expr
   * @param {() => string} parts.title
   * @param {Child[]} parts.heading
   * @param {Child[]} [parts.above] what comes before the odds
   * @param {Child[]} [parts.tools]
   * @param {boolean} [parts.full] lists many outcomes
   */
  constructor({ expr, title, heading, above = [], tools = [], full = false }) {
    this.expr = expr;
    this.#title = title;
    this.#full = full;
    this.#roller = roller(expr);
    this.#roller.buttons.hidden = true;
    const marks = [h("span", { class: "tag working" }, "working…"), h("span", { class: "tag warning stale" }, "stale")];
    this.element = h(
      "article",
      { class: full ? "card full" : "card" },
      h("header", {}, ...heading, ...marks, h("span", { class: "tools" }, this.#roller.buttons, ...tools, downloadMenu(() => this.#offers()))),
      ...above,
      this.#roller.results,
      h("div", { class: "result" }, this.#body, h("div", { class: "charts" }, this.#spread.element, this.#chart.element)),
    );
    this.#redraw = drawerOf(this.element, () => this.#draw());
  }

  question() {
    return { expr: this.expr(), full: this.#full, oddsKey: this.#oddsKey, curveKey: this.#curveKey };
  }

  /** Drops the rolls and the curve, which would mislead beside another expression. */
  forget() {
    fill(this.#roller.results);
    this.take({ index: 0, curve: { along: "" } });
  }

  /** Moves the curve's marker to the present setting, which needs no answer. */
  mark() {
    if (this.#curve?.chart) this.#redraw();
  }

  /** @param {Update} update */
  take({ odds, curve, slow, key = "" }) {
    if (slow || odds) {
      this.#oddsKey = key;
      this.element.classList.toggle("slow", slow === true);
    }
    if (curve || odds?.problem) [this.#curve, this.#curveKey] = [curve, key];
    this.odds = odds ?? this.odds;
    if (odds || curve) this.#redraw();
  }

  #draw() {
    const [odds, curve] = [this.odds, this.#curve];
    const { rows = [], spread, random, changed = false } = odds ?? {};
    if (odds !== this.#drawn.odds) {
      this.#spread.show(spread);
      this.#roller.buttons.hidden = !random;
      this.element.classList.toggle("changed", changed);
    }
    if (curve !== this.#drawn.curve) this.#chart.show(curve?.chart);
    if (odds !== this.#drawn.odds || curve !== this.#drawn.curve) {
      this.#chart.hideKeys(rows.map((row) => row.id));
      this.#drawOdds();
    }
    if (curve?.chart) this.#chart.mark(positionOf(view.scene, curve.along));
    this.#drawn = { odds, curve };
  }

  #drawOdds() {
    const { problem, figures, rows, columns, notes = [] } = this.odds ?? {};
    const chart = this.#curve?.chart;
    const byOutcome = chart?.series.some((series) => rows?.some((row) => row.id === series.id)) && chart;
    /** @param {Row} row */
    const colorOf = (row) => (byOutcome ? colorIn(byOutcome, row.id, row.color || "#8b949e") : row.color);
    fill(
      this.#body,
      problem && problemView(problem),
      figures && figuresView(figures),
      rows && h("div", { class: "scroller" }, columns ? dropsView(rows, columns, colorOf) : rowsView(rows, colorOf, this.#full)),
      ...notes.map((note) => h("p", { class: "faint" }, note)),
    );
  }

  #offers() {
    const name = this.expr().slice(0, 60).replace(/[^\p{L}\p{N}]+$/u, "") || "odds";
    const { spread, rows, wait } = this.odds ?? {};
    const table = { label: "Odds as CSV", file: `${name}.csv`, make: async () => (await post("table", { ...scenes(), expr: this.expr() })).blob() };
    return [
      ...chartOffers("Odds", name, noted(spread ?? (rows && barsOf(this.#title(), rows))), wait ? undefined : ["svg", "png"]),
      ...(wait ? [] : [table]),
      ...chartOffers("Curve", `${name}-curve`, noted(this.#curve?.chart, this.#curve?.along)),
    ];
  }
}
