// One question with its odds, its curve, and what can be done with them.

import { post } from "./api.js";
import { colorIn, ChartView } from "./chart.js";
import { fill, h } from "./dom.js";
import { barsOf, downloadMenu, chartOffers } from "./downloads.js";
import { dropsView, figuresView, rowsView } from "./figures.js";
import { problemView } from "./problems.js";
import { roller } from "./rolls.js";
import { drawerOf } from "./sight.js";
import { scenes } from "./view.js";

/** @import { Child } from "./dom.js" */
/** @import { Offer } from "./downloads.js" */
/** @import { Actor, Curve, Listing, Odds, Question, Row, Update } from "./types.js" */

let made = 0;

export class Card {
  serial = made++;
  /** @type {Odds | undefined} */
  odds;
  /** @type {Curve | undefined} */
  #curve;
  /** @type {Actor | undefined} */
  #actor;
  #oddsKey = "";
  #curveKey = "";
  /** @type {{odds?: Odds, curve?: Curve}} */
  #drawn = {};
  #redraw;
  #roller;
  #body = h("div", { class: "odds" });
  #spread = new ChartView();
  #chart = new ChartView();

  /**
   * @param {object} parts
   * @param {() => Question} parts.question
   * @param {Child[]} parts.heading
   * @param {Child[]} [parts.above] what comes before the odds
   * @param {Child[]} [parts.tools]
   */
  constructor({ question, heading, above = [], tools = [] }) {
    this.question = question;
    this.#roller = roller(question);
    const marks = [h("span", { class: "tag working" }, "working…"), h("span", { class: "tag warning stale" }, "stale")];
    this.element = h(
      "article",
      { class: question().card ? "card" : "card full" },
      h("header", {}, ...heading, ...marks, h("span", { class: "tools" }, this.#roller.buttons, ...tools, downloadMenu(() => this.#offers()))),
      ...above,
      this.#roller.results,
      h("div", { class: "result" }, this.#body, h("div", { class: "charts" }, this.#spread.element, this.#chart.element)),
    );
    this.#redraw = drawerOf(this.element, () => this.#draw());
  }

  /** Returns the question, with the keys of what the card already has. */
  request() {
    return { ...this.question(), oddsKey: this.#oddsKey, curveKey: this.#curveKey };
  }

  /** Drops all that would mislead beside another expression. */
  forget() {
    this.#roller.forget();
    this.take({ index: 0, slow: true, curve: { along: "", caption: "" } });
  }

  /** @param {Update} update */
  take({ actor, odds, curve, slow = false, rollable = false, key = "" }) {
    this.#actor = actor ?? this.#actor;
    if (slow || odds) {
      // The old figures keep their room until the new ones come, but are not shown.
      [this.odds, this.#oddsKey] = [odds, key];
      this.element.classList.toggle("slow", slow);
      this.#roller.buttons.hidden = !rollable;
    }
    if (curve || odds?.problem) [this.#curve, this.#curveKey] = [curve, key];
    if (this.odds && (odds || curve || this.#curve?.chart)) this.#redraw();
  }

  #draw() {
    const [odds, curve] = [this.odds, this.#curve];
    if (!odds) return;
    if (odds !== this.#drawn.odds) {
      this.#spread.show(odds.spread);
      this.element.classList.toggle("changed", odds.changed);
    }
    if (curve !== this.#drawn.curve) this.#chart.show(curve?.chart);
    if (odds !== this.#drawn.odds || curve !== this.#drawn.curve) {
      this.#chart.hideKeys((odds.listings ?? []).flatMap(({ rows }) => rows.map((row) => row.id)));
      this.#drawOdds(odds);
    }
    if (curve?.chart) this.#chart.mark(this.#actor?.positions[curve.along] ?? NaN);
    this.#drawn = { odds, curve };
  }

  /**
   * Returns the colours of some rows: those of their curves, if they have any.
   * @param {Listing} listing
   * @returns {(row: Row) => string | undefined}
   */
  #colorsOf({ rows }) {
    const chart = this.#curve?.chart;
    const byOutcome = chart?.series.some((series) => rows.some((row) => row.id === series.id)) && chart;
    return (row) => (byOutcome ? colorIn(byOutcome, row.id, row.color || "#8b949e") : row.color);
  }

  /** @param {Odds} odds */
  #drawOdds({ problem, warnings = [], figures, listings = [], notes = [], pinnedAs }) {
    const noteView = (/** @type {string | undefined} */ note) => note && h("p", { class: "faint" }, note);
    /** @param {Listing} listing */
    const listingView = (listing) => {
      const { field, rows, columns, note } = listing;
      const table = columns ? dropsView(rows, columns, this.#colorsOf(listing)) : rowsView(rows, this.#colorsOf(listing), !this.question().card);
      const heading = field ? `Chance of each ${field}` : listings.length > 1 && "Whole results";
      return [heading && h("h4", {}, heading), h("div", { class: "scroller" }, table), noteView(note)];
    };
    fill(
      this.#body,
      problem && problemView(problem),
      ...warnings.map(problemView),
      figures && figuresView(figures),
      ...listings.flatMap(listingView),
      ...[...notes, pinnedAs].map(noteView),
    );
  }

  /** @returns {Offer[]} */
  #offers() {
    if (!this.odds || this.odds.problem) return [];
    const { expr = "", title = "", spread, listings = [], notes = [], pinnedAs, wait } = this.odds;
    const name = expr.slice(0, 60).replace(/[^\p{L}\p{N}]+$/u, "") || "odds";
    const color = this.element.style.getPropertyValue("--tint");
    const about = { color, notes: [this.#actor?.caption, pinnedAs, ...notes], formats: wait ? undefined : ["svg", "png"] };
    /** @param {Listing} listing */
    const bars = (listing) => {
      const chart = barsOf(title, listing, this.#colorsOf(listing));
      return listing.field ? chartOffers(`Each ${listing.field}`, `${name}-${listing.field}`, chart, about) : chartOffers("Odds", name, chart, about);
    };
    const table = { label: "Odds as CSV", file: `${name}.csv`, make: async () => (await post("table", { ...scenes(), ...this.question() })).blob() };
    return [
      ...(spread ? chartOffers("Odds", name, spread, about) : listings.flatMap(bars)),
      ...(wait ? [] : [table]),
      ...chartOffers("Curve", `${name}-curve`, this.#curve?.chart, { color, notes: [this.#curve?.caption, pinnedAs] }),
    ];
  }
}
