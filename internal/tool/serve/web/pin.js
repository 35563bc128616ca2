// Pins the present settings and version of the pack, to compare with what follows.

import { button, byId, fill, h, say } from "./dom.js";
import { counted } from "./problems.js";
import { change, follow, view } from "./view.js";

const changes = h("span", { id: "changes" });
const what = h("span", { class: "what" });

/** @param {string} words that describe the pin */
export const showPin = (words) => say(what, words);

/** @param {{changed: number, removed: number, shown: number, all: number}} rules */
export function showChanges({ changed, removed, shown, all }) {
  const some = shown < all ? `${changed} of the ${counted(shown, "rule")} shown` : counted(changed, "rule");
  const counts = [(changed > 0 || shown < all) && `${some} changed.`, removed > 0 && `${counted(removed, "rule")} removed.`];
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
