// Keeps the keyboard's focus on the page, and in sight, whatever is redrawn.

import { byId } from "./dom.js";

/**
 * What last had the focus, and then all that held it.
 * @type {HTMLElement[]}
 */
let trail = [];
let identity = "";

/**
 * Returns what tells a control from the others, even once it has been built anew.
 * @param {HTMLElement} element
 */
function identityOf(element) {
  const owners = holdersOf(element).map((holder) => holder.dataset.name ?? holder.id);
  return JSON.stringify([owners.filter(Boolean), element.tagName, element.getAttribute("type"), element.ariaLabel ?? element.textContent]);
}

/**
 * @param {HTMLElement | null} element
 * @returns {HTMLElement[]}
 */
const holdersOf = (element) => (element && element !== document.body ? [element, ...holdersOf(element.parentElement)] : []);

/** @param {HTMLElement} element */
const isUsable = (element) => element.checkVisibility() && !element.matches(":disabled");

/** Gives a focus that was lost back to its control, or else to the nearest part of the page that is left. */
function restore() {
  const [last] = trail;
  const active = document.activeElement;
  if (!last || (active === last ? isUsable(last) : active !== document.body)) return;
  const holder = trail.find(isUsable);
  if (!holder) return;
  const twins = [...holder.getElementsByTagName(last.tagName)].filter((each) => each instanceof HTMLElement);
  const heir = twins.find((each) => identityOf(each) === identity && isUsable(each)) ?? holder;
  if (heir.tabIndex < 0 && !heir.hasAttribute("tabindex")) {
    heir.tabIndex = -1;
    heir.addEventListener("blur", () => document.activeElement !== heir && heir.removeAttribute("tabindex"));
  }
  heir.focus({ preventScroll: true });
}

/**
 * Scrolls the focus out from under the header, a banner or the drawer. Scroll
 * padding would too, but it also moves the page whenever one of those has the focus.
 */
function uncover() {
  const gap = 8;
  const focus = document.querySelector("main :focus-visible:not(#mistakes *, [tabindex='-1'])")?.getBoundingClientRect();
  if (!focus || focus.bottom < 0 || focus.top > innerHeight) return;
  const drawer = byId("settings").getBoundingClientRect();
  const ceiling = Math.max(...["top", "mistakes"].map((id) => byId(id).getBoundingClientRect().bottom));
  const floor = drawer.right > focus.left ? drawer.top : innerHeight;
  if (focus.top < ceiling) scrollBy(0, focus.top - ceiling - gap);
  else if (focus.bottom > floor) scrollBy(0, Math.min(focus.bottom - floor + gap, focus.top - ceiling));
}

export function startFocus() {
  document.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    [trail, identity] = [holdersOf(target), identityOf(target)];
    requestAnimationFrame(uncover);
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !trail[0]?.contains(target)) trail = [];
  });
  // Once a frame at most, since looking costs a layout.
  let frame = 0;
  new MutationObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(restore);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
  const covers = new ResizeObserver(uncover);
  for (const id of ["mistakes", "settings"]) covers.observe(byId(id));
}
