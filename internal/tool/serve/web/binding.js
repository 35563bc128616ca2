// Ties a control to its setting, so that it shows what the results beside it use.

import { button, fill, h, whenChanged } from "./dom.js";
import { change, outlineOf, view } from "./view.js";

/** @import { Notice } from "./types.js" */
/**
 * A setting has one value or, for a source, one for each copy. It has none
 * where each scenario brings its own.
 * @typedef {object} Shown
 * @property {string[]} typed
 * @property {string[]} used which differs if that is refused
 * @property {boolean} moved
 * @typedef {{element: HTMLElement, sync: () => void}} Widget
 */

/** @type {Map<string | undefined, Notice>} */
let refusals = new Map();

/** @param {Notice[]} notices */
export function refuse(notices) {
  refusals = new Map(notices.map((notice) => [notice.setting, notice]));
}

/** @param {string[]} values */
const inWords = (values) => values.join(" and ");

const shownScenarios = () => (view.tab === "scenarios" ? (outlineOf()?.scenarios ?? []) : []);

export class Binding {
  #name;
  #default;

  /**
   * @param {string} name
   * @param {string} byDefault
   */
  constructor(name, byDefault) {
    this.#name = name;
    this.#default = byDefault;
  }

  /** Returns what each scenario starts with, on their tab, if any has a value of its own. */
  #givens() {
    const scenarios = shownScenarios();
    const gives = (/** @type {Record<string, string[]>} */ given) => (Object.hasOwn(given, this.#name) ? given[this.#name] : undefined);
    return scenarios.some(({ given }) => gives(given)) ? scenarios.map(({ title, given }) => ({ title, values: gives(given) ?? [this.#default] })) : [];
  }

  /** Returns what is used while the setting is not moved. */
  #fallback() {
    const [first, ...others] = this.#givens().map(({ values }) => values);
    if (!first) return [this.#default];
    return others.every((values) => inWords(values) === inWords(first)) ? first : [];
  }

  /** @param {string[]} values are kept only if they differ from what would be used anyway */
  set(values) {
    const needless = values.length === 0 || JSON.stringify(values) === JSON.stringify(this.#fallback());
    change(() => (needless ? view.scene.set.delete(this.#name) : view.scene.set.set(this.#name, values)));
  }

  #state() {
    const [set, fallback, givens] = [view.scene.set.get(this.#name), this.#fallback(), this.#givens()];
    const notice = refusals.get(this.#name);
    const reason = set && notice?.typed === set.join() ? notice.reason : undefined;
    const own = fallback.length > 0 ? inWords(fallback) : givens.map(({ title, values }) => `${inWords(values)} in ${title}`).join(", ");
    const given = givens.length > 0 && `${set ? "In place of the" : "The"} ${givens.length > 1 ? "scenarios’" : "scenario’s"} own: ${own}.`;
    const changers = shownScenarios().filter(({ changes }) => changes.includes(this.#name));
    const notes = [reason ? `Left out: ${reason} In use: ${own}.` : given, ...changers.map(({ title }) => `${title} changes it as it plays.`)];
    const note = notes.filter(Boolean).join(" ");
    return { typed: set ?? fallback, used: (reason ? undefined : set) ?? fallback, moved: set !== undefined, refused: reason !== undefined, note };
  }

  /**
   * Makes a control's element follow the setting, with a note if it has something to explain.
   * @param {HTMLElement} element
   * @param {(shown: Shown) => void} draw
   * @returns {Widget}
   */
  widget(element, draw) {
    const remark = h("p", { class: "remark", role: "status" });
    element.append(remark);
    const redraw = whenChanged((/** @type {Shown & {refused: boolean, note: string}} */ state) => {
      draw(state);
      element.classList.toggle("moved", state.moved);
      element.classList.toggle("refused", state.refused);
      fill(remark, state.note, state.note && state.moved && button({ class: "quiet" }, () => this.set([]), "Restore"));
      if (state.refused && element.contains(document.activeElement)) element.scrollIntoView({ block: "nearest" });
    });
    return { element, sync: () => redraw(this.#state()) };
  }
}
