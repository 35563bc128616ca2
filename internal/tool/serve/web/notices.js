// What was left out of the scene, and why there is no answer at all.

import { button, byId, fill, h, whenChanged } from "./dom.js";
import { problemView } from "./problems.js";
import { change, view } from "./view.js";

/** @import { Notice, Problem } from "./types.js" */

/** @param {Notice} notice */
function noticeView({ text, setting, step }) {
  const drop = () =>
    change(() => {
      if (setting !== undefined) view.scene.set.delete(setting);
      view.scene.after = view.scene.after.filter((each) => each !== step);
    });
  return h("p", {}, text, " ", (setting ?? step) && button({}, drop, "Drop it"));
}

export const showNotices = whenChanged((/** @type {{notices: Notice[], failure: Problem | undefined}} */ { notices, failure }) => {
  const banner = byId("notices");
  fill(banner, failure && problemView(failure), ...notices.map(noticeView));
  banner.hidden = !banner.hasChildNodes();
  document.body.classList.toggle("unanswered", failure !== undefined);
  for (const control of byId("controls").querySelectorAll(".control")) {
    control.classList.toggle("refused", notices.some((notice) => notice.setting === control.getAttribute("data-name")));
  }
});
