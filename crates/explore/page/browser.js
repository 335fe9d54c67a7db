/** An assembly's namespaces, types and methods as a tree, whose branches are made when they are opened. */

import { ask, coalesced } from "./api.js";
import { byId, find, make } from "./dom.js";

/** @import { MethodEntry, Outline, TypeEntry } from "./api.js" */

export class Browser {
  #box = byId("tree");
  #search = find("#search", HTMLInputElement);
  /** @type {HTMLElement[]} */
  #tree = [];
  #onChoose;

  /** @param {(row: number) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#search.addEventListener("input", coalesced(() => this.#find()));
    byId("browser-pane").addEventListener("keydown", (event) => {
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      const stops = [this.#search, ...this.#box.querySelectorAll("summary, button")].filter((stop) => stop.checkVisibility());
      const next = stops[stops.findIndex((stop) => stop === document.activeElement) + direction];
      if (next instanceof HTMLElement) next.focus();
    });
  }

  /** @param {Outline} outline */
  show({ types }) {
    const namespaces = [...Map.groupBy(types, ({ namespace }) => namespace)];
    this.#tree = namespaces.map(([name, own]) => branch([name || "(no namespace)"], () => own.map((type) => this.#type(type, ""))));
    this.#search.value = "";
    this.#box.replaceChildren(...this.#tree);
    if (namespaces.length === 1) this.#box.querySelector("details")?.setAttribute("open", "");
  }

  async #find() {
    const query = this.#search.value.trim();
    if (!query) return this.#box.replaceChildren(...this.#tree);
    const { types, methods } = await ask("search", query);
    const found = [...types.map((type) => this.#type(type, type.namespace)), ...methods.map((method) => this.#method(method, `${method.owner.name}.`))];
    this.#box.replaceChildren(...(found.length ? found : [make("p", "faint", "Nothing has that in its name.")]));
    this.#box.scrollTop = 0;
  }

  /**
   * @param {TypeEntry} type
   * @param {string} note
   */
  #type({ row, name }, note) {
    const label = [make("span", "type", name), make("span", "faint", `  ${note}`)];
    return branch(label, async () => (await ask("members", row)).map((method) => this.#method(method, "")));
  }

  /**
   * @param {MethodEntry} method
   * @param {string} prefix
   */
  #method({ row, name }, prefix) {
    const button = make("button", "", make("span", "faint", prefix), name);
    button.title = prefix + name;
    button.addEventListener("click", () => {
      this.#box.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.ariaCurrent = "true";
      this.#onChoose(row);
    });
    return button;
  }
}

/**
 * @param {(Node | string)[]} label
 * @param {() => HTMLElement[] | Promise<HTMLElement[]>} children
 */
function branch(label, children) {
  const details = make("details", "", make("summary", "", ...label));
  details.addEventListener("toggle", async () => details.append(make("div", "", ...(await children()))), { once: true });
  return details;
}
