// Switches between the odds, the scenarios and lint.

import { byId } from "./dom.js";
import { change, follow, view } from "./view.js";

const panels = ["rules", "scenarios", "findings"];

export function startTabs() {
  const chosen = () => Math.max(0, panels.indexOf(view.tab));
  /** @param {number} index */
  const choose = (index) => {
    change(() => (view.tab = index === 0 ? "" : (panels[index] ?? "")));
    byId(`tab-${panels[index]}`).focus();
  };
  panels.forEach((panel, i) => byId(`tab-${panel}`).addEventListener("click", () => choose(i)));
  byId("tabs").addEventListener("keydown", ({ key }) => {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? panels.length - 1 : 0;
    if (step) choose((chosen() + step) % panels.length);
  });
  follow(() =>
    panels.forEach((panel, i) => {
      byId(panel).hidden = i !== chosen();
      Object.assign(byId(`tab-${panel}`), { ariaSelected: String(i === chosen()), tabIndex: i === chosen() ? 0 : -1 });
    }),
  );
}
