// Draws curves and histograms to fit their place, in the page's own colours.

import { fill, h, labelOf, svg, tint } from "./dom.js";
import { ticks, written } from "./scale.js";

/** @import { Graph, Point, Series } from "./types.js" */
/** @typedef {{x: (value: number) => number, y: (value: number) => number, lo: number, hi: number}} Frame */

const palette = ["#2f81f7", "#e3720a", "#2ea043", "#d6409f", "#8957e5", "#12a5b0", "#d1242f", "#b59a00"];
const margin = { top: 8, right: 12, bottom: 20 };

/**
 * Returns the colour of the series with an id. No two share one, and a lone one may have none.
 * @param {Graph} graph
 * @param {string} id
 * @param {string} [absent] the colour if there is no such series
 */
export function colorIn(graph, id, absent) {
  const present = graph.series.filter((series) => !series.pinned);
  const index = present.findIndex((series) => series.id === id);
  if (index < 0) return absent;
  const own = present[index]?.color;
  const distinct = present.findIndex((series) => series.color === own) === index;
  return (distinct && own) || (present.length > 1 ? palette[index % palette.length] : undefined);
}

/**
 * Returns the heights to show. A curve that stays far from 0 is shown close up.
 * @param {Graph} graph
 * @returns {[number, number]}
 */
function heights(graph) {
  const ys = graph.series.flatMap((series) => series.points.map(([, y]) => y));
  const [lo, hi] = [Math.min(...ys), Math.max(...ys)];
  const closeUp = graph.kind === "curves" && hi - lo > 1e-9 * Math.abs(hi) && (lo > hi / 2 || hi < lo / 2) && lo * hi > 0;
  if (closeUp) return [lo, hi];
  return lo === 0 && hi === 0 ? [0, 1] : [Math.min(0, lo), Math.max(0, hi)];
}

/**
 * @param {Point[]} points
 * @param {number} x
 */
function heightAt(points, x) {
  const next = points.findIndex(([px]) => px >= x - 1e-9);
  const [after, before] = [points[next], points[next - 1]];
  if (!after || !before) return after && Math.abs(after[0] - x) < 1e-9 ? after[1] : NaN;
  return before[1] + ((after[1] - before[1]) * (x - before[0])) / (after[0] - before[0]);
}

/**
 * @param {Graph["kind"]} kind
 * @param {Series} series
 * @param {Frame} frame
 * @param {number} half the width of a column
 */
function pathOf(kind, { points, pinned }, { x, y }, half) {
  if (kind !== "columns") {
    return points.map(([px, py], i) => (i === 0 ? `M${x(px)} ${y(py)}` : kind === "steps" ? `H${x(px)}V${y(py)}` : `L${x(px)} ${y(py)}`)).join("");
  }
  if (pinned) return points.map(([px, py], i) => `${i ? "L" : "M"}${x(px - half)} ${y(py)}H${x(px + half)}`).join("");
  const inner = half * (x(half) - x(0) > 2 ? 0.86 : 1);
  return points.map(([px, py]) => `M${x(px - inner)} ${y(0)}V${y(py)}H${x(px + inner)}V${y(0)}Z`).join("");
}

export class GraphView {
  #caption = h("figcaption");
  #canvas = svg("svg", { role: "img" });
  #marker = svg("g", { class: "marker" });
  #readout = h("div", { class: "readout", hidden: true });
  #legend = h("div", { class: "legend" });
  #box = h("div", { class: "canvas" }, this.#canvas, this.#readout);
  element = h("figure", { class: "graph", hidden: true }, this.#caption, this.#box, this.#legend);

  /** @type {Graph | undefined} */
  graph;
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

  /** @param {Graph | undefined} graph */
  show(graph) {
    this.graph = graph;
    this.element.hidden = !graph;
    if (!graph) return;
    const present = graph.series.filter((series) => !series.pinned);
    const only = present.length === 1 && present[0]?.title;
    const caption = graph.kind === "columns" ? "Chance of each result" : `${graph.y.label}${only ? ` of “${only}”` : ""}, by ${graph.x.label}`;
    fill(this.#caption, caption);
    this.#canvas.ariaLabel = `${graph.title}: ${caption}`;
    const keys = present.length > 1 ? present : [];
    fill(this.#legend, ...keys.map((series) => tint(h("span", { class: "key", "data-id": series.id }, labelOf(series)), colorIn(graph, series.id))), graph.note && h("span", {}, graph.note));
    this.#draw();
  }

  /** @param {string[]} ids of the series that a table beside the graph already names */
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
    const { graph } = this;
    const { width, height } = this.#size;
    if (!graph || width === 0) return;
    const xs = graph.series.flatMap((series) => series.points.map(([x]) => x));
    const half = graph.kind === "columns" ? Math.abs((xs[1] ?? 0) - (xs[0] ?? 0)) / 2 || 0.5 : 0;
    const [lo, hi] = [Math.min(...xs) - half, Math.max(...xs) + half];
    const levels = ticks(...heights(graph), Math.max(4, height / 40), { outward: true });
    const [floor = 0, ceiling = 1] = [levels[0], levels.at(-1)];
    const labels = levels.map((level) => written(level, graph.y.format, 6));
    const left = 10 + 6.5 * Math.max(2, ...labels.map((label) => label.length));
    /** @type {Frame} */
    const frame = (this.#frame = {
      lo,
      hi,
      x: (value) => left + ((value - lo) / (hi - lo || 1)) * (width - left - margin.right),
      y: (value) => margin.top + ((ceiling - value) / (ceiling - floor || 1)) * (height - margin.top - margin.bottom),
    });
    const marks = lo < hi ? ticks(lo, hi, width / 48, { whole: xs.every(Number.isInteger), clock: graph.x.format === "clock" }) : [lo];
    const filled = graph.kind === "columns";
    fill(
      this.#canvas,
      svg("path", { class: "grid", d: levels.map((level) => `M${left} ${Math.round(frame.y(level)) + 0.5}H${width - margin.right}`).join("") }),
      ...levels.map((level, i) => svg("text", { x: left - 6, y: frame.y(level) + 4, "text-anchor": "end" }, labels[i])),
      ...marks.map((mark) => svg("text", { x: frame.x(mark), y: height - 4, "text-anchor": "middle" }, written(mark, graph.x.format, 6))),
      ...graph.series.map((series) => {
        const path = svg("path", { class: series.pinned ? "line pinned" : filled ? "columns" : "line", d: pathOf(graph.kind, series, frame, half) });
        return tint(path, colorIn(graph, series.id));
      }),
      this.#marker,
    );
    this.#canvas.classList.toggle("lone", graph.series.filter((series) => !series.pinned).length === 1);
    this.#drawMarker();
  }

  #drawMarker() {
    const [graph, frame, at] = [this.graph, this.#frame, this.#at];
    if (!graph || !frame || !(at >= frame.lo && at <= frame.hi)) return fill(this.#marker);
    const dots = graph.series.map((series) => {
      const y = series.pinned ? NaN : heightAt(series.points, at);
      return !Number.isNaN(y) && tint(svg("circle", { cx: frame.x(at), cy: frame.y(y), r: 4 }), colorIn(graph, series.id));
    });
    fill(this.#marker, svg("path", { d: `M${frame.x(at)} ${margin.top}V${this.#size.height - margin.bottom}` }), ...dots);
  }

  /** @param {number} offset of the pointer, in pixels */
  #read(offset) {
    const [graph, frame] = [this.graph, this.#frame];
    if (!graph || !frame) return;
    const xs = graph.series.flatMap((series) => series.points.map(([x]) => x));
    const x = xs.reduce((best, each) => (Math.abs(frame.x(each) - offset) < Math.abs(frame.x(best) - offset) ? each : best));
    const lines = graph.series.map((series) => {
      const y = series.points.find(([px]) => px === x)?.[1];
      const name = `${series.title || graph.y.label}${series.pinned ? ", pinned" : ""} `;
      return y !== undefined && tint(h("span", { class: "key" }, name, h("b", {}, written(y, graph.y.format))), colorIn(graph, series.id));
    });
    fill(this.#readout, h("b", {}, `${graph.x.label} ${written(x, graph.x.format, 6)}`), ...lines);
    this.#readout.hidden = false;
    this.#readout.classList.toggle("left", offset > this.#size.width / 2);
  }
}
