// Making elements. Text only ever becomes a text node, so a player's name is never markup.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {readonly Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes */

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (child === false || child === null || child === undefined) return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(nodes) : [String(child)];
}

/**
 * Replaces what an element holds. Children may be nested lists, and `false` or null for none.
 * @template {Element} Kind
 * @param {Kind} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} element
 * @param {Attributes} attributes
 */
function dressed(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(dressed(document.createElement(tag), attributes), children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @param {"primary" | "quiet"} kind
 * @param {Child} label
 * @param {() => unknown} onclick
 */
export const button = (kind, label, onclick) => html("button", { class: kind, onclick }, label);

/**
 * For a button that comes up unasked, perhaps under a finger that is already on its way down.
 * @param {HTMLButtonElement} button
 */
export function deafAtFirst(button) {
  button.disabled = true;
  setTimeout(() => button.removeAttribute("disabled"), 700);
  return button;
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
