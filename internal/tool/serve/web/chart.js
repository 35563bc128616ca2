// Draws curves and histograms to fit their place, in the page's own colours.

import { fill, h, labelOf, svg, tint } from "./dom.js";
import { ticks, written } from "./scale.js";

/** @import { Chart, Point, Series } from "./types.js" */
/** @typedef {{x: (value: number) => number, y: (value: number) => number, lo: number, hi: number}} Frame */

const palette = ["#2f81f7", "#e3720a", "#2ea043", "#d6409f", "#8957e5", "#12a5b0", "#d1242f", "#b59a00"];
const margin = { top: 8, right: 12, bottom: 20 };
const asTick = { digits: 9, compact: true };

/**
 * Returns the colour of the series with an id. No two share one, and a lone one may have none.
 * @param {Chart} chart
 * @param {string} id
 * @param {string} [absent] the colour if there is no such series
 */
export function colorIn(chart, id, absent) {
  const present = chart.series.filter((series) => !series.pinned);
  const index = present.findIndex((series) => series.id === id);
  if (index < 0) return absent;
  const own = present[index]?.color;
  const distinct = present.findIndex((series) => series.color === own) === index;
  return (distinct && own) || (present.length > 1 ? palette[index % palette.length] : undefined);
}

/** @param {Chart} chart */
export function captionOf({ kind, x, y, series }) {
  const present = series.filter((each) => !each.pinned);
  const only = present.length === 1 && present[0]?.title;
  if (kind === "curves" || kind === "steps") return `${y.label}${only ? ` of “${only}”` : ""}, by ${x.label}`;
  const grouped = present[0]?.points.some(({ label = "" }) => /–| to /.test(label));
  return `${y.label} of each ${grouped ? "group of results" : x.label.toLowerCase() || "result"}`;
}

/**
 * Returns the heights to show. A curve that stays far from 0 is shown close up.
 * @param {Chart} chart
 * @returns {[number, number]}
 */
function heights(chart) {
  const ys = chart.series.flatMap((series) => series.points.flatMap((point) => (hasInterval(point) ? [point.low ?? 0, point.high ?? 0] : [point.y])));
  const [lo, hi] = [Math.min(...ys), Math.max(...ys)];
  const closeUp = chart.kind === "curves" && hi - lo > 1e-9 * Math.abs(hi) && (lo > hi / 2 || hi < lo / 2) && lo * hi > 0;
  if (closeUp) return [lo, hi];
  return lo === 0 && hi === 0 ? [0, 1] : [Math.min(0, lo), Math.max(0, hi)];
}

/**
 * @param {Point[]} points
 * @param {number} x
 */
function heightAt(points, x) {
  const next = points.findIndex((point) => point.x >= x - 1e-9);
  const [after, before] = [points[next], points[next - 1]];
  if (!after || !before) return after && Math.abs(after.x - x) < 1e-9 ? after.y : NaN;
  return before.y + ((after.y - before.y) * (x - before.x)) / (after.x - before.x);
}

/**
 * @param {Chart["kind"]} kind
 * @param {Series} series
 * @param {Frame} frame
 * @param {number} half the width of a column
 */
function pathOf(kind, { points, pinned }, { x, y }, half) {
  if (kind !== "columns") {
    return points.map(({ x: px, y: py }, i) => (i === 0 ? `M${x(px)} ${y(py)}` : kind === "steps" ? `H${x(px)}V${y(py)}` : `L${x(px)} ${y(py)}`)).join("");
  }
  if (pinned) return points.map(({ x: px, y: py }, i) => `${i ? "L" : "M"}${x(px - half)} ${y(py)}H${x(px + half)}`).join("");
  const inner = half * (x(half) - x(0) > 2 ? 0.86 : 1);
  return points.map(({ x: px, y: py }) => `M${x(px - inner)} ${y(0)}V${y(py)}H${x(px + inner)}V${y(0)}Z`).join("");
}

/** @param {Point} point */
const hasInterval = ({ low = 0, high = 0 }) => low < high;

/**
 * Returns a whisker for each point that has an interval.
 * @param {Series} series
 * @param {Frame} frame
 */
const whiskersOf = ({ points }, { x, y }) =>
  points.filter(hasInterval).map(({ x: px, low = 0, high = 0 }) => `M${x(px)} ${y(low)}V${y(high)}`).join("");

export class ChartView {
  #caption = h("figcaption");
  #canvas = svg("svg", { role: "img" });
  #marker = svg("g", { class: "marker" });
  #readout = h("div", { class: "readout", hidden: true });
  #legend = h("div", { class: "legend" });
  #box = h("div", { class: "canvas" }, this.#canvas, this.#readout);
  element = h("figure", { class: "chart", hidden: true }, this.#caption, this.#box, this.#legend);

  /** @type {Chart | undefined} */
  chart;
  /** @type {Frame | undefined} */
  #frame;
  #size = { width: 0, height: 0 };
  #at = NaN;

  constructor() {
    new ResizeObserver(([entry]) => {
      this.#size = entry?.contentRect ?? this.#size;
      this.#draw();
    }).observe(this.#box);
    this.#box.addEventListener("pointermove", (event) => this.#read(event.clientX - this.#box.getBoundingClientRect().left));
    this.#box.addEventListener("pointerleave", () => (this.#readout.hidden = true));
  }

  /** @param {Chart | undefined} chart */
  show(chart) {
    this.chart = chart;
    this.element.hidden = !chart;
    if (!chart) return;
    const present = chart.series.filter((series) => !series.pinned);
    const caption = captionOf(chart);
    fill(this.#caption, caption);
    this.#canvas.ariaLabel = `${chart.title}: ${caption}`;
    const keys = present.length > 1 ? present : [];
    fill(this.#legend, ...keys.map((series) => tint(h("span", { class: "key", "data-id": series.id }, labelOf(series)), colorIn(chart, series.id))), chart.note && h("span", {}, chart.note));
    this.#draw();
  }

  /** @param {string[]} ids of the series that a table beside the chart already names */
  hideKeys(ids) {
    for (const key of this.#legend.querySelectorAll("span")) key.hidden = key.dataset.id !== undefined && ids.includes(key.dataset.id);
  }

  /** @param {number} x where the present setting is */
  mark(x) {
    if (Object.is(x, this.#at)) return;
    this.#at = x;
    this.#drawMarker();
  }

  #draw() {
    const { chart } = this;
    const { width, height } = this.#size;
    if (!chart || width === 0) return;
    const xs = chart.series.flatMap((series) => series.points.map(({ x }) => x));
    const half = chart.kind === "columns" ? Math.abs((xs[1] ?? 0) - (xs[0] ?? 0)) / 2 || 0.5 : 0;
    const [lo, hi] = [Math.min(...xs) - half, Math.max(...xs) + half];
    const levels = ticks(...heights(chart), Math.max(4, height / 40), { outward: true });
    const [floor = 0, ceiling = 1] = [levels[0], levels.at(-1)];
    const labels = levels.map((level) => written(level, chart.y.format, asTick));
    const left = 10 + 6.5 * Math.max(2, ...labels.map((label) => label.length));
    /** @type {Frame} */
    const frame = (this.#frame = {
      lo,
      hi,
      x: (value) => left + ((value - lo) / (hi - lo || 1)) * (width - left - margin.right),
      y: (value) => margin.top + ((ceiling - value) / (ceiling - floor || 1)) * (height - margin.top - margin.bottom),
    });
    const marks = lo < hi ? ticks(lo, hi, width / 48, { whole: xs.every(Number.isInteger), clock: chart.x.format === "clock" }) : [lo];
    const filled = chart.kind === "columns";
    fill(
      this.#canvas,
      svg("path", { class: "grid", d: levels.map((level) => `M${left} ${Math.round(frame.y(level)) + 0.5}H${width - margin.right}`).join("") }),
      ...levels.map((level, i) => svg("text", { x: left - 6, y: frame.y(level) + 4, "text-anchor": "end" }, labels[i])),
      ...marks.map((mark) => svg("text", { x: frame.x(mark), y: height - 4, "text-anchor": "middle" }, written(mark, chart.x.format, asTick))),
      ...chart.series.map((series) => {
        const path = svg("path", { class: series.pinned ? "line pinned" : filled ? "columns" : "line", d: pathOf(chart.kind, series, frame, half) });
        return tint(path, colorIn(chart, series.id));
      }),
      ...chart.series.map((series) => !series.pinned && series.points.some(hasInterval) && tint(svg("path", { class: "whiskers", d: whiskersOf(series, frame) }), colorIn(chart, series.id))),
      this.#marker,
    );
    this.#canvas.classList.toggle("lone", chart.series.filter((series) => !series.pinned).length === 1);
    this.#drawMarker();
  }

  #drawMarker() {
    const [chart, frame, at] = [this.chart, this.#frame, this.#at];
    if (!chart || !frame || !(at >= frame.lo && at <= frame.hi)) return fill(this.#marker);
    const dots = chart.series.map((series) => {
      const y = series.pinned ? NaN : heightAt(series.points, at);
      return !Number.isNaN(y) && tint(svg("circle", { cx: frame.x(at), cy: frame.y(y), r: 4 }), colorIn(chart, series.id));
    });
    fill(this.#marker, svg("path", { d: `M${frame.x(at)} ${margin.top}V${this.#size.height - margin.bottom}` }), ...dots);
  }

  /** @param {number} offset of the pointer, in pixels */
  #read(offset) {
    const [chart, frame] = [this.chart, this.#frame];
    if (!chart || !frame) return;
    const xs = chart.series.flatMap((series) => series.points.map(({ x }) => x));
    const x = xs.reduce((best, each) => (Math.abs(frame.x(each) - offset) < Math.abs(frame.x(best) - offset) ? each : best));
    const here = chart.series.flatMap((series) => series.points.filter((point) => point.x === x).map((point) => ({ series, point })));
    const lines = here.map(({ series, point }) => {
      const ys = hasInterval(point) ? [point.low ?? 0, point.high ?? 0] : [point.y];
      const name = point.label ? `${point.label}${series.pinned ? ", pinned" : ""}:` : `${series.title || chart.y.label}${series.pinned ? ", pinned" : ""}`;
      return tint(h("span", { class: "key" }, name, " ", h("b", {}, ys.map((y) => written(y, chart.y.format)).join(" to "))), colorIn(chart, series.id));
    });
    fill(this.#readout, chart.kind !== "columns" && h("b", {}, `${chart.x.label} ${written(x, chart.x.format, { digits: 6 })}`), ...lines);
    this.#readout.hidden = false;
    this.#readout.classList.toggle("left", offset > this.#size.width / 2);
  }
}
