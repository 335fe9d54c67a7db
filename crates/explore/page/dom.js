/** Finding and making elements. Text is only ever set as text, so nothing a user writes is markup. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * A message whose parts between backticks are set as code.
 * @param {string} message
 */
export function prose(message) {
  return message.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part));
}

/**
 * Scrolls an element's box just enough to show it, leaving the page and the other axis alone.
 * @param {Element} box
 * @param {Element} element
 */
export function reveal(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom - 12) {
    box.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

/** Keeps a class on one set of elements at a time. */
export class Marker {
  /** @type {Element[]} */
  #marked = [];
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {(Element | null | undefined)[]} elements */
  set(elements) {
    for (const element of this.#marked) element.classList.remove(this.#name);
    this.#marked = elements.filter((element) => element != null);
    for (const element of this.#marked) element.classList.add(this.#name);
    return this.#marked;
  }
}
