// The axes of a chart: where round numbers fall, and how they are written.

/**
 * Returns the least of 1, 2 or 5 times a power of ten that reaches x.
 * @param {number} x above 0
 */
export function roundStep(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return [1, 2, 5, 10].map((n) => n * power).find((step) => step >= x * 0.999) ?? x;
}

/**
 * Returns round numbers within a range or, with outward, those that enclose it.
 * @param {number} lo
 * @param {number} hi above lo
 * @param {number} count about how many gaps there should be
 * @param {{outward?: boolean, whole?: boolean, clock?: boolean}} how
 */
export function ticks(lo, hi, count, { outward = false, whole = false, clock = false }) {
  const rough = (hi - lo) / count;
  const unit = clock && rough > 30 ? (rough > 1800 ? 3600 : 60) : 1;
  const step = Math.max(unit * roundStep(rough / unit), whole || unit > 1 ? unit : 0);
  const slack = 1e-9;
  const first = outward ? Math.floor(lo / step + slack) : Math.ceil(lo / step - slack);
  const last = outward ? Math.ceil(hi / step - slack) : Math.floor(hi / step + slack);
  return Array.from({ length: Math.min(last - first + 1, 30) }, (_, i) => (first + i) * step);
}

/**
 * @param {number} x
 * @param {string} format
 * @param {{digits?: number, compact?: boolean}} how unless it is compact, it has all its whole digits
 * @returns {string}
 */
export function written(x, format, { digits = 4, compact = false } = {}) {
  if (format === "percent") return `${written(x * 100, "", { digits, compact })}%`;
  if (format === "seconds") return `${written(x, "", { digits, compact })}s`;
  if (format === "clock") return `${Math.floor(Math.round(x) / 60)}:${String(Math.round(x) % 60).padStart(2, "0")}`;
  const size = Math.abs(x);
  const notation = size >= 1e15 || (size > 0 && size < 1e-4) ? "scientific" : compact && size >= 1e5 ? "compact" : "standard";
  if (notation === "standard") digits = Math.max(digits, size.toFixed(0).length);
  const key = `${notation}${digits}`;
  const writer = writers.get(key) ?? new Intl.NumberFormat("en", { notation, maximumSignificantDigits: digits, signDisplay: "negative" });
  writers.set(key, writer);
  return writer.format(x);
}

/**
 * Making one takes far longer than using it.
 * @type {Map<string, Intl.NumberFormat>}
 */
const writers = new Map();
