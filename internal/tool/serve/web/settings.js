// The side panel: every stat, state and source.

import { blankScene } from "./address.js";
import { controlWidget, withDefault } from "./controls.js";
import { byId, fill, h, whenChanged } from "./dom.js";
import { sourceWidget } from "./ranks.js";
import { change, follow, view } from "./view.js";

/** @import { Widget } from "./controls.js" */
/** @import { Control, Outline } from "./types.js" */

/** @param {Control} control */
function settingWidget(control) {
  const get = () => view.scene.set.get(control.name)?.at(-1);
  /** @param {string | undefined} value */
  const set = (value) => change(() => (value === undefined ? view.scene.set.delete(control.name) : view.scene.set.set(control.name, [value])));
  return controlWidget(control, withDefault(control.default, get, set));
}

/**
 * Folds the rows of each state that is per a table, such as owned.whip, under its name.
 * @param {Control[]} states
 * @returns {Widget[]}
 */
function stateWidgets(states) {
  /** @type {Map<string, Control[]>} */
  const byName = new Map();
  for (const state of states) {
    const name = state.name.replace(/[.[].*/s, "");
    const rows = byName.get(name) ?? [];
    rows.push(state);
    byName.set(name, rows);
  }
  return [...byName].flatMap(([name, rows]) => {
    const widgets = rows.map(settingWidget);
    if (rows[0]?.name === name) return widgets;
    const summary = h("summary", {}, name, h("span", { class: "faint" }, "for each row"));
    const element = h("details", { class: "rows", "data-name": name }, summary, ...widgets.map((widget) => widget.element));
    const sync = () => {
      for (const widget of widgets) widget.sync();
      element.classList.toggle("moved", rows.some((row) => view.scene.set.has(row.name)));
    };
    return [{ element, sync }];
  });
}

export function startSettings() {
  /** @type {Widget[]} */
  let widgets = [];
  const build = whenChanged((/** @type {Pick<Outline, "stats" | "states" | "sources">} */ { stats, states, sources }) => {
    const groups = Object.entries({
      Luck: stats.filter((stat) => stat.luck).map(settingWidget),
      Sources: sources.map(sourceWidget),
      Stats: stats.filter((stat) => !stat.luck).map(settingWidget),
      State: stateWidgets(states),
    }).filter(([, group]) => group.length > 0);
    widgets = groups.flatMap(([, group]) => group);
    const sections = groups.map(([title, group]) => h("section", {}, h("h3", {}, title), ...group.map((widget) => widget.element)));
    fill(byId("controls"), ...sections, widgets.length === 0 && h("p", { class: "faint" }, "This pack has no stats or sources."));
  });
  follow(({ outline: { stats, states, sources } }) => {
    build({ stats, states, sources });
    for (const widget of widgets) widget.sync();
  });

  byId("reset").addEventListener("click", () => change(() => Object.assign(view, { scene: blankScene(), args: new Map() })));
  const drawer = byId("drawer");
  drawer.addEventListener("click", () => (drawer.ariaExpanded = String(drawer.ariaExpanded !== "true")));
}
