// Pins the present settings and version of the pack, to compare with what follows.

import { button, byId, fill, h, say } from "./dom.js";
import { counted } from "./problems.js";
import { change, follow, view } from "./view.js";

const changes = h("span", { id: "changes" });
const what = h("span", { class: "what" });

/**
 * @param {string | undefined} words that describe the pin, if the server has just sent them
 * @param {number} changed how many rules' odds differ from the pinned ones
 * @param {number} removed
 */
export function showPin(words, changed, removed) {
  if (words !== undefined) say(what, words);
  const counts = [changed > 0 && `${counted(changed, "rule")} changed.`, removed > 0 && `${counted(removed, "rule")} removed.`];
  say(changes, counts.filter(Boolean).join(" ") || "Slide or edit to compare.");
}

export function startPin() {
  let version = "";
  const pin = byId("pin");
  pin.addEventListener("click", () => change(() => (view.pin = { scene: structuredClone(view.scene), version })));
  const goBack = () => change(() => (view.scene = structuredClone(view.pin?.scene ?? view.scene)));
  const unpin = () => {
    change(() => (view.pin = undefined));
    pin.focus();
  };
  fill(
    byId("pinned"),
    h("p", {}, h("strong", {}, "Pinned: "), what, " ", changes),
    h("span", {}, button({ class: "quiet" }, goBack, "Use its settings"), " ", button({ id: "unpin" }, unpin, "Unpin")),
  );
  follow((status) => {
    version = status.version;
    byId("pinned").hidden = !view.pin;
    document.body.classList.toggle("comparing", view.pin !== undefined);
    say(pin, view.pin ? "Pin again" : "Pin");
  });
}
