// Draws what is on the screen at once, and the rest when things have gone quiet.
// A slider then costs the same however many rules a pack has.

const quietMs = 400;

/** @type {WeakSet<Element>} */
const unseen = new WeakSet();
/** @type {Map<Element, () => void>} */
const owed = new Map();
let timer = 0;

/** @param {Element} element */
function settle(element) {
  owed.get(element)?.();
  owed.delete(element);
}

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) {
        unseen.delete(target);
        settle(target);
      } else {
        unseen.add(target);
      }
    }
  },
  { rootMargin: "100px" },
);

/**
 * Returns what asks for an element to be drawn.
 * @param {Element} element
 * @param {() => void} draw
 */
export function drawerOf(element, draw) {
  observer.observe(element);
  return () => {
    if (!unseen.has(element)) return draw();
    owed.set(element, draw);
    clearTimeout(timer);
    timer = setTimeout(() => [...owed.keys()].forEach(settle), quietMs);
  };
}
