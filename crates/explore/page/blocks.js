/** One DTR function as boxes within boxes, one for each scope, whose inputs can be edited. */

import { Marker, byId, make } from "./dom.js";

/** @import { Block, Blocks, Spot } from "./api.js" */

export class BlocksPane {
  #box = byId("blocks");
  /** @type {{block: Block, row: HTMLElement}[]} */
  #rows = [];
  /** @type {Map<string, Marker>} */
  #markers = new Map();
  #function = 0;
  #on;

  /** @param {{point: (spot: Spot?, text: string) => void, edit: (dtr: string) => Promise<void>}} on */
  constructor(on) {
    this.#on = on;
    this.#box.addEventListener("mouseleave", () => on.point(null, ""));
  }

  /**
   * @param {Blocks?} blocks
   * @param {number} key The function to show.
   */
  show(blocks, key) {
    const focused = this.#rows.findIndex(({ row }) => row.contains(document.activeElement));
    const all = blocks?.functions[key] ?? [];
    this.#function = key;
    this.#rows = all.map((block, position) => ({ block, row: this.#row(block, position, blocks?.text ?? "") }));
    this.#box.replaceChildren(...this.#nest());
    this.#rows[focused]?.row.querySelector("input")?.focus();
  }

  /**
   * @param {string} name
   * @param {Spot?} spot
   * @param {boolean} wholeLine
   */
  mark(name, spot, wholeLine) {
    const position = spot?.language === "dtr" && spot.at?.[0] === this.#function ? spot.at[1] : -1;
    const marked = this.#rows.filter(({ block }, index) => (wholeLine ? block.line === spot?.line : index === position));
    const marker = this.#markers.get(name) ?? new Marker(name);
    this.#markers.set(name, marker);
    return marker.set(marked.map(({ row }) => row));
  }

  /** A scope's box stands where its first instruction does, within the scope that jumps into it. */
  #nest() {
    const top = make("div", "");
    /** @type {Map<number, HTMLElement>} */
    const boxes = new Map();
    /** @type {Map<number, Block>} */
    const openers = new Map();
    for (const { block, row } of this.#rows) {
      let box = boxes.get(block.scope);
      if (!box) {
        const opener = openers.get(block.scope);
        box = make("section", "scope", make("h3", "", `scope ${block.scope}${opener?.opens ? ` · ${opener.opens}` : ""}`));
        (boxes.get(opener?.scope ?? 0) ?? top).append(box);
        boxes.set(block.scope, box);
      }
      box.append(row);
      if (block.enters !== null && !openers.has(block.enters)) openers.set(block.enters, block);
    }
    return [...top.children];
  }

  /**
   * @param {Block} block
   * @param {number} position
   * @param {string} dtr
   */
  #row(block, position, dtr) {
    const input = make("input", "");
    Object.assign(input, { value: block.inputs, disabled: !block.inputs_at, spellcheck: false });
    input.ariaLabel = `Inputs of ${block.name} ${block.id ?? ""}`;
    input.addEventListener("change", () => {
      const [line = 1, start = 1, end = 1] = block.inputs_at ?? [];
      const lines = dtr.split("\n");
      const characters = [...(lines[line - 1] ?? "")];
      characters.splice(start - 1, end - start, input.value);
      lines[line - 1] = characters.join("");
      this.#on.edit(lines.join("\n")).catch((/** @type {Error} */ error) => {
        [input.ariaInvalid, input.title] = ["true", error.message];
      });
    });
    const row = make("div", "instruction", make("span", "muted", `${block.id ?? ""}`), make("span", "keyword", block.name), input);
    if (block.target) row.append(`→ ${block.target}`);
    for (const event of ["mouseover", "focusin"]) {
      row.addEventListener(event, () => this.#on.point({ language: "dtr", at: [this.#function, position], line: block.line ?? undefined }, block.name));
    }
    return row;
  }
}
