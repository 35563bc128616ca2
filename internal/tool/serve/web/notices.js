// What was left out of the scene, how it was read, and why there is no answer at all.

import { refuse } from "./binding.js";
import { button, byId, fill, h, whenChanged } from "./dom.js";
import { counted, problemView } from "./problems.js";
import { announce, change, view } from "./view.js";

/** @import { Actor, Notice, Problem } from "./types.js" */

const mostListed = 10;

/** @param {Notice} notice */
function noticeView({ text, setting, step }) {
  const drop = () =>
    change(() => {
      if (setting !== undefined) view.scene.set.delete(setting);
      view.scene.after = view.scene.after.filter((each) => each !== step);
    });
  return h("p", {}, text, " ", (setting ?? step) && button({}, drop, "Drop it"));
}

const draw = whenChanged((/** @type {{notices: Notice[], failure: Problem | undefined}} */ { notices, failure }) => {
  const banner = byId("notices");
  const distinct = [...new Map(notices.map((notice) => [notice.text, notice])).values()];
  const more = distinct.length > mostListed && h("p", {}, `And ${counted(distinct.length - mostListed, "other")}.`);
  fill(banner, failure && problemView(failure), ...distinct.slice(0, mostListed).map(noticeView), more);
  banner.hidden = !banner.hasChildNodes();
  document.body.classList.toggle("unanswered", failure !== undefined);
  if (failure) return;
  refuse(notices);
  announce();
});

/**
 * @param {Actor | undefined} actor
 * @param {Problem | undefined} failure
 */
export function showNotices(actor, failure) {
  draw({ notices: actor?.notices ?? [], failure });
  for (const { setting, typed, written } of actor?.spellings ?? []) {
    if (view.scene.set.get(setting)?.join() === typed) change(() => view.scene.set.set(setting, [written]));
  }
}
