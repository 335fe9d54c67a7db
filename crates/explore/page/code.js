/** A pane of code that cannot be edited. Only the rows that can be seen are made. */

import { Marker, make } from "./dom.js";
import { paint, tokenize } from "./highlight.js";

/** @import { CodeLine, Language, Spot } from "./api.js" */

const ROW_HEIGHT = 19;
const CHUNK_SIZE = 50;

export class CodePane {
  /** @type {CodeLine[]} */
  #lines = [];
  /** @type {Language} */
  #language = "il";
  /** @type {HTMLElement[]} */
  #rows = [];
  /** @type {Map<string, {marker: Marker, indices: number[]}>} */
  #marks = new Map();
  #box;
  #sheet = make("div", "rows");
  #cursor = -1;

  /**
   * @param {HTMLElement} box
   * @param {(spot: Spot?, text: string) => void} [onPoint]
   */
  constructor(box, onPoint) {
    this.#box = box;
    box.append(this.#sheet);
    box.addEventListener("scroll", () => this.#fill());
    new ResizeObserver(() => this.#fill()).observe(box);
    if (!onPoint) return;
    const pointAt = (/** @type {number} */ index) => {
      const { line, at, text } = this.#lines[index] ?? { text: "" };
      onPoint(at ? { line, at, language: this.#language } : null, text);
    };
    box.addEventListener("mouseover", ({ target }) => pointAt(this.#indexOf(target)));
    box.addEventListener("mouseleave", () => pointAt(-1));
    box.addEventListener("keydown", (event) => {
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!direction || !this.#moveCursor(direction)) return;
      event.preventDefault();
      pointAt(this.#cursor);
    });
  }

  /**
   * @param {CodeLine[]} lines
   * @param {Language} language
   */
  show(lines, language) {
    [this.#lines, this.#language, this.#rows, this.#cursor] = [lines, language, [], -1];
    this.#marks.clear();
    const chunks = Array.from({ length: Math.ceil(lines.length / CHUNK_SIZE) }, (_, index) => {
      const chunk = make("div", "");
      chunk.style.height = `${Math.min(CHUNK_SIZE, lines.length - index * CHUNK_SIZE) * ROW_HEIGHT}px`;
      return chunk;
    });
    this.#sheet.replaceChildren(...chunks);
    this.#fill();
  }

  /**
   * Gives a class to the instruction of a spot, or with `wholeLine` to all that its line becomes.
   * @param {string} name
   * @param {Spot?} spot
   * @param {boolean} wholeLine
   */
  mark(name, spot, wholeLine) {
    const at = spot?.language === this.#language ? spot.at : undefined;
    const isMarked = (/** @type {CodeLine} */ own) =>
      wholeLine ? own.line !== undefined && own.line === spot?.line : at && own.at?.[0] === at[0] && own.at[1] === at[1];
    const indices = this.#lines.flatMap((line, index) => (isMarked(line) ? [index] : []));
    const marker = this.#marks.get(name)?.marker ?? new Marker(name);
    this.#marks.set(name, { marker, indices });
    marker.set(indices.map((index) => this.#rows[index]));
    return indices;
  }

  /**
   * Scrolls to the first of some rows, unless one of them can be seen.
   * @param {number[]} indices
   */
  reveal(indices) {
    const { scrollTop, clientHeight } = this.#box;
    const isSeen = (/** @type {number} */ index) =>
      index * ROW_HEIGHT >= scrollTop && (index + 2) * ROW_HEIGHT <= scrollTop + clientHeight;
    if (indices[0] === undefined || indices.some(isSeen)) return;
    this.#box.scrollTop = indices[0] * ROW_HEIGHT - clientHeight / 3;
    this.#fill();
  }

  /** @param {EventTarget?} target */
  #indexOf(target) {
    const row = target instanceof Element ? target.closest(".row") : null;
    return row instanceof HTMLElement ? this.#rows.indexOf(row) : -1;
  }

  /** @param {number} direction */
  #moveCursor(direction) {
    let index = this.#cursor + direction;
    while (this.#lines[index] && !this.#lines[index]?.at) index += direction;
    if (!this.#lines[index]) return false;
    this.#cursor = index;
    this.reveal([index]);
    return true;
  }

  #fill() {
    const { scrollTop, clientHeight } = this.#box;
    const chunkAt = (/** @type {number} */ y) => Math.floor(y / ROW_HEIGHT / CHUNK_SIZE);
    for (let number = chunkAt(scrollTop); clientHeight && number <= chunkAt(scrollTop + clientHeight); number++) {
      const [chunk, first] = [this.#sheet.children[number], number * CHUNK_SIZE];
      if (!chunk || chunk.firstChild) continue;
      const rows = this.#lines.slice(first, first + CHUNK_SIZE).map((line) => this.#row(line));
      rows.forEach((row, index) => (this.#rows[first + index] = row));
      chunk.append(...rows);
    }
    for (const { marker, indices } of this.#marks.values()) marker.set(indices.map((index) => this.#rows[index]));
  }

  /** @param {CodeLine} line */
  #row({ text, stack }) {
    const row = make("div", "row", make("span", "", ...paint(tokenize(text, this.#language))));
    if (stack && stack !== "[]") row.append(make("span", "stack", stack));
    return row;
  }
}
