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

export function startSettings() {
  /** @type {Widget[]} */
  let widgets = [];
  const build = whenChanged((/** @type {Pick<Outline, "stats" | "states" | "sources">} */ { stats, states, sources }) => {
    const groups = Object.entries({
      Luck: stats.filter((stat) => stat.luck).map(settingWidget),
      Sources: sources.map(sourceWidget),
      Stats: stats.filter((stat) => !stat.luck).map(settingWidget),
      State: states.map(settingWidget),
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
