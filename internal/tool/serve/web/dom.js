// Builds elements. Strings become text nodes, never markup, so a pack's text stays text.

/** @import { Look } from "./types.js" */
/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false or empty.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Is fill, unless the children are already there: moving one would lose the focus.
 * @param {Element} element
 * @param {Element[]} children
 */
export function place(element, children) {
  if (children.length !== element.children.length || children.some((child, i) => child !== element.children[i])) fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {...Child} children
 */
export function button(attributes, act, ...children) {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", act);
  return element;
}

/**
 * Finds an element of index.html.
 * @template {HTMLElement} E
 * @param {string} id
 * @param {new () => E} type
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * Gives an element a colour for its style sheet to use, if it is one.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string | undefined} color
 */
export function tint(element, color) {
  if (color && /^(#\w+|[a-z]+|(rgb|hsl)a?\([\d\s.,%/]*\))$/i.test(color) && CSS.supports("color", color)) {
    element.style.setProperty("--tint", color);
  }
  return element;
}

/**
 * A bar whose length is a share from 0 to 1, with a tick at the pinned share.
 * @param {number} share
 * @param {number} [pinned]
 */
export function bar(share, pinned) {
  const element = h("span", { class: "bar-track", "aria-hidden": "true" }, share > 0 && h("i"), pinned !== undefined && h("b"));
  element.style.setProperty("--share", String(share));
  element.style.setProperty("--pinned", String(pinned ?? 0));
  return element;
}

/**
 * Sets an element's text, unless it has it: that would lay the page out again.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Look} look */
export const labelOf = (look) => `${look.icon} ${look.title}`.trim();

/**
 * Sets the parts of a doc comment that are in backticks as code.
 * @param {string} doc
 */
export const prose = (doc) => doc.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

const drawings = {
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  expand: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9 7M2.5 13.5 7 9",
  theme: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a4.6 4.6 0 0 0 7 7Z",
};

/** @param {keyof typeof drawings} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: drawings[name] }));

/**
 * Wraps what draws a value, so that it draws only when the value has changed.
 * Elements that stay keep the focus, and whatever was being typed.
 * @template T
 * @param {(value: T) => void} draw
 * @returns {(value: T) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  /** @type {T | undefined} */
  let latest;
  return (value) => {
    if (drawn && value === latest) return; // spares writing out a large part of the outline
    latest = value;
    const text = JSON.stringify([value]);
    if (text === drawn) return;
    drawn = text;
    draw(value);
  };
}
