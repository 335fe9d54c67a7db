/** Rows of tabs, and of buttons of which one is pressed. */

import { byId } from "./dom.js";

export class Tabs {
  #buttons;

  /** @param {string} id Each of its buttons names its panel in `aria-controls`. */
  constructor(id) {
    this.#buttons = new Map([...byId(id).querySelectorAll("button")].map((button) => [button.getAttribute("aria-controls") ?? "", button]));
    for (const [name, button] of this.#buttons) {
      button.role = "tab";
      byId(name).role = "tabpanel";
      button.addEventListener("click", () => this.select(name));
      button.addEventListener("keydown", ({ key }) => this.#move(name, { ArrowRight: 1, ArrowLeft: -1 }[key]));
    }
    this.offer([...this.#buttons.keys()]);
  }

  /** @param {string[]} names The first is selected. */
  offer(names) {
    for (const [name, button] of this.#buttons) button.hidden = !names.includes(name);
    this.select(names[0] ?? "");
  }

  /** @param {string} chosen */
  select(chosen) {
    for (const [name, button] of this.#buttons) {
      button.ariaSelected = `${name === chosen}`;
      button.tabIndex = name === chosen ? 0 : -1;
      byId(name).hidden = name !== chosen;
    }
  }

  /**
   * @param {string} from
   * @param {number | undefined} direction
   */
  #move(from, direction) {
    const names = [...this.#buttons].filter(([, button]) => !button.hidden).map(([name]) => name);
    const next = direction && names.at((names.indexOf(from) + direction) % names.length);
    if (!next) return;
    this.select(next);
    this.#buttons.get(next)?.focus();
  }
}

/**
 * @param {string} id
 * @param {(value: string) => void} onChoose
 * @returns {(value: string) => void} Shows which button is pressed.
 */
export function choices(id, onChoose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const button of buttons) button.addEventListener("click", () => onChoose(button.value));
  return (value) => buttons.forEach((button) => (button.ariaPressed = `${button.value === value}`));
}
