// Pins the present settings and version of the pack, to compare with what follows.

import { button, byId, fill, h, say } from "./dom.js";
import { counted } from "./problems.js";
import { change, describe, follow, view } from "./view.js";

const changes = h("span", { id: "changes" });

/** @param {number} count of the rules whose odds differ from the pinned ones */
export function showChanges(count) {
  say(changes, count === 0 ? "Slide or edit to compare." : `${counted(count, "rule")} changed.`);
}

export function startPin() {
  let version = "";
  const pin = byId("pin");
  const what = h("span", { class: "what" });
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
    if (view.pin) say(what, `${describe(view.pin.scene)}${[version, ""].includes(view.pin.version) ? "" : ", on an earlier save"}.`);
  });
}
