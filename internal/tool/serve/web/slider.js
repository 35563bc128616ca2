// A slider that the keys move by single steps, and the pointer by round numbers.

import { h } from "./dom.js";
import { roundStep } from "./scale.js";

/** @import { Slider } from "./types.js" */

const pixelsPerStop = 2;
const plainDigits = { useGrouping: false, maximumSignificantDigits: 15 };

/**
 * Reads a number as the server writes it: 50, 12.5% or 1/3. Anything else is NaN.
 * @param {string} text
 */
function numberOf(text) {
  const [, top, percent, bottom] = /^([-.\d]+)(%)?(?:\/(\d+))?$/.exec(text) ?? [];
  return Number(top) / Number(bottom ?? 1) / (percent ? 100 : 1);
}

/**
 * Returns where a drag to x stops, if there are more steps than room for them.
 * @param {Slider} slider
 * @param {number} x
 * @param {number} room for so many stops
 */
function stopNear({ min, max, step, marks }, x, room) {
  const steps = (max - min) / step;
  if (steps <= room) return x;
  const stride = step * roundStep(steps / room);
  const origin = min - Math.round(min / step) * step;
  const byDistance = (/** @type {number} */ a, /** @type {number} */ b) => Math.abs(a - x) - Math.abs(b - x);
  const [mark = Infinity] = [min, max, ...marks].sort(byDistance);
  return Math.abs(mark - x) <= stride / 2 ? mark : origin + Math.round((x - origin) / stride) * stride;
}

/**
 * @param {string} label
 * @param {Slider} slider
 * @param {(value: string) => void} set
 */
export function range(label, slider, set) {
  const { min, max, step, unit } = slider;
  const element = h("input", { type: "range", min, max, step, "aria-label": label });
  let room = Infinity;
  element.addEventListener("pointerdown", () => (room = element.clientWidth / pixelsPerStop));
  element.addEventListener("keydown", () => (room = Infinity));
  element.addEventListener("input", () => {
    const x = stopNear(slider, element.valueAsNumber, room);
    element.valueAsNumber = x;
    set(x.toLocaleString("en", plainDigits) + unit);
  });
  /** @param {string} value */
  const show = (value) => {
    const x = numberOf(value) * (unit === "%" ? 100 : 1);
    if (Number.isFinite(x)) element.valueAsNumber = x;
    element.ariaValueText = value;
    element.style.setProperty("--share", String((element.valueAsNumber - min) / (max - min) || 0));
  };
  return { element, show };
}
