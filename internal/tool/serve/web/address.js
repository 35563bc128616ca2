// Writes a view as a query string, and reads it back. A setting goes under its
// own name. Every other key starts with a dot, which no name can.

/** @import { Scene, View } from "./view.js" */

/** @returns {Scene} */
export const blankScene = () => ({ set: new Map(), after: [], seed: 1 });

const texts = /** @type {const} */ (["ask", "along", "filter", "tab"]);

/** @param {Scene} scene */
function writeScene(scene) {
  const query = new URLSearchParams([...scene.set].flatMap(([name, values]) => values.map((value) => [name, value])));
  if (scene.after.length > 0) query.set(".after", scene.after.join(" "));
  if (scene.seed !== 1) query.set(".seed", String(scene.seed));
  return query;
}

/** @param {URLSearchParams} query */
function readScene(query) {
  const scene = blankScene();
  for (const name of query.keys()) {
    if (!name.startsWith(".")) scene.set.set(name, query.getAll(name));
  }
  scene.after = (query.get(".after") ?? "").split(/[ ,]/).filter(Boolean);
  const seed = Number(query.get(".seed") ?? 1);
  if (Number.isSafeInteger(seed) && seed >= 0) scene.seed = seed;
  return scene;
}

/** @param {View} view */
export function writeAddress(view) {
  const query = writeScene(view.scene);
  for (const key of texts) {
    if (view[key]) query.set(`.${key}`, view[key]);
  }
  if (view.pin) {
    query.set(".pin", writeScene(view.pin.scene).toString());
    query.set(".version", view.pin.version);
  }
  return query.size > 0 ? `/?${query}` : "/";
}

/** @param {string} search */
export function readAddress(search) {
  const query = new URLSearchParams(search);
  const pinned = query.get(".pin");
  /** @type {View} */
  const view = {
    scene: readScene(query),
    pin: pinned === null ? undefined : { scene: readScene(new URLSearchParams(pinned)), version: query.get(".version") ?? "" },
    ask: "",
    along: "",
    filter: "",
    tab: "",
  };
  for (const key of texts) view[key] = query.get(`.${key}`) ?? "";
  return view;
}
