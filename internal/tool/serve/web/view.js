// The one state of the page: what the designer has chosen, and what the pack is.

import { readAddress, writeAddress } from "./address.js";

/** @import { Status } from "./types.js" */
/**
 * A scene's settings are named as in Settings, in package view.
 * @typedef {{set: Map<string, string[]>, after: string[], seed: number}} Scene
 * @typedef {object} View
 * @property {Scene} scene
 * @property {{scene: Scene, version: string} | undefined} pin
 * @property {string} ask
 * @property {string} along the setting that curves go along, or "" for luck
 * @property {string} filter
 * @property {string} tab
 */

export const view = readAddress(location.search);

/** @type {Status | undefined} */
let status;
/** @type {((status: Status) => void)[]} */
const followers = [];
let addressDue = false;

/**
 * Calls a function after each change to the view or the pack.
 * @param {(status: Status) => void} follower
 */
export function follow(follower) {
  followers.push(follower);
}

/** @param {Status | undefined} latest */
export function announce(latest = status) {
  status = latest;
  if (latest) followers.forEach((follower) => follower(latest));
}

/** @param {() => void} edit changes the view */
export function change(edit) {
  edit();
  announce();
  if (addressDue) return;
  addressDue = true;
  // Browsers ignore a page that rewrites its address at the pace of a slider.
  setTimeout(() => {
    addressDue = false;
    history.replaceState(null, "", writeAddress(view));
  }, 350);
}

/** @param {Scene} scene */
const sent = (scene) => ({ ...scene, set: Object.fromEntries(scene.set) });

/** The part of every request that describes the actor, and the pinned one. */
export const scenes = () => ({ scene: sent(view.scene), pin: view.pin && { ...view.pin, scene: sent(view.pin.scene) } });

export const outlineOf = () => status?.outline;
