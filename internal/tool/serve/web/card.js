// One question with its odds, its curve, and what can be done with them.

import { post } from "./api.js";
import { fill, h } from "./dom.js";
import { barsOf, downloadMenu, graphOffers } from "./downloads.js";
import { figuresView, rowsView } from "./figures.js";
import { colorIn, GraphView } from "./graph.js";
import { problemView } from "./problems.js";
import { roller } from "./rolls.js";
import { positionOf, scenes, view } from "./view.js";

/** @import { Child } from "./dom.js" */
/** @import { Curve, Odds, Row, Update } from "./types.js" */

let made = 0;

export class Card {
  serial = made++;
  /** @type {Odds | undefined} */
  odds;
  /** @type {Curve | undefined} */
  #curve;
  #oddsKey = "";
  #curveKey = "";
  #full;
  #title;
  #roller;
  #body = h("div", { class: "odds" });
  #spread = new GraphView();
  #graph = new GraphView();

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
      h("div", { class: "result" }, this.#body, h("div", { class: "graphs" }, this.#spread.element, this.#graph.element)),
    );
  }

  question() {
    return { expr: this.expr(), full: this.#full, oddsKey: this.#oddsKey, curveKey: this.#curveKey };
  }

  /** Moves the curve's marker to the present setting, which needs no answer. */
  mark() {
    if (this.#curve?.graph) this.#graph.mark(positionOf(view.scene, this.#curve.along));
  }

  /** @param {Update} update */
  take({ odds, curve, slow, key = "" }) {
    if (slow || odds) {
      this.#oddsKey = key;
      this.element.classList.toggle("slow", slow === true);
    }
    if (odds) {
      this.odds = odds;
      this.#spread.show(odds.spread);
      this.#roller.buttons.hidden = !odds.random;
      this.element.classList.toggle("changed", odds.changed);
    }
    if (curve || odds?.problem) {
      [this.#curve, this.#curveKey] = [curve, key];
      const rows = this.odds?.rows ?? [];
      this.#graph.show(curve?.graph, curve?.graph?.series.every((series) => rows.some((row) => row.id === series.id)));
      this.mark();
    }
    if (odds || curve) this.#drawOdds();
  }

  #drawOdds() {
    const { problem, figures, rows, notes = [] } = this.odds ?? {};
    const graph = this.#curve?.graph;
    const byOutcome = graph?.series.some((series) => rows?.some((row) => row.id === series.id)) && graph;
    /** @param {Row} row */
    const colorOf = (row) => (byOutcome ? colorIn(byOutcome, row.id, row.color || "#8b949e") : row.color);
    fill(
      this.#body,
      problem && problemView(problem),
      figures && figuresView(figures),
      rows && h("div", { class: "scroller" }, rowsView(rows, colorOf, this.#full)),
      ...notes.map((note) => h("p", { class: "faint" }, note)),
    );
  }

  #offers() {
    const name = this.expr().slice(0, 60).replace(/[^\p{L}\p{N}]+$/u, "") || "odds";
    const { spread, rows, wait } = this.odds ?? {};
    const table = { label: "Odds as CSV", file: `${name}.csv`, make: async () => (await post("table", { ...scenes(), expr: this.expr() })).blob() };
    return [
      ...graphOffers("Odds", name, spread ?? (rows && barsOf(this.#title(), rows)), wait ? undefined : ["svg", "png"]),
      ...(wait ? [] : [table]),
      ...graphOffers("Curve", `${name}-curve`, this.#curve?.graph),
    ];
  }
}
