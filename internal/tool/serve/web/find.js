// Finds rules or settings by words in any order.

/** @import { About } from "./types.js" */

/**
 * Returns the things that have all the words sought, those that have them in their names first.
 * @template {Pick<About, "name" | "title" | "doc">} T
 * @param {T[]} things
 * @param {string} sought
 */
export function find(things, sought) {
  const words = sought.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return things;
  const matches = (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
  const named = things.filter(({ name, title }) => matches(`${name} ${title}`));
  return [...new Set([...named, ...things.filter(({ name, title, doc }) => matches(`${name} ${title} ${doc}`))])];
}
