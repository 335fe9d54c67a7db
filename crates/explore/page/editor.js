/** A text area over a painted copy of its text, so that typing, undo and screen readers are the browser's own. */

import { Marker, find, make, reveal } from "./dom.js";
import { paint, tokenize, underline } from "./highlight.js";

/** @import { Language, Problem } from "./api.js" */

const INDENT = "    ";

export class Editor {
  #box;
  #area;
  #painted;
  #gutter;
  /** @type {Language} */
  #language = "cs";
  /** @type {Problem[]} */
  #problems = [];
  /** What each row was painted from. @type {string[]} */
  #keys = [];
  /** @type {Map<string, Marker>} */
  #markers = new Map();
  #letsTabLeave = false;

  /**
   * @param {HTMLElement} box
   * @param {{edit: () => void, point: (line: number?) => void, caret: (line: number) => void,
   *   gutter: (line: number) => void}} on
   */
  constructor(box, on) {
    this.#box = box;
    this.#area = find("textarea", HTMLTextAreaElement, box);
    this.#painted = find(".painted", HTMLElement, box);
    this.#gutter = find(".gutter", HTMLElement, box);
    this.#area.addEventListener("input", () => {
      this.#paint();
      on.edit();
    });
    this.#area.addEventListener("keydown", (event) => this.#key(event));
    this.#area.addEventListener("selectionchange", () => on.caret(this.caretLine));
    this.#area.addEventListener("mousemove", (event) => on.point(this.#lineAt(event)));
    this.#area.addEventListener("mouseleave", () => on.point(null));
    this.#gutter.addEventListener("click", (event) => on.gutter(this.#lineAt(event)));
    // The area is as large as its text, so it is the box that scrolls.
    this.#area.addEventListener("scroll", () => this.#area.scrollTo(0, 0));
  }

  get text() {
    return this.#area.value;
  }

  get caretLine() {
    return this.text.slice(0, this.#area.selectionStart).split("\n").length;
  }

  /**
   * @param {string} text
   * @param {Language} language
   */
  load(text, language) {
    [this.#area.value, this.#language, this.#problems] = [text, language, []];
    this.#area.setSelectionRange(0, 0);
    this.#box.scrollTo(0, 0);
    this.#paint();
  }

  /**
   * Replaces the text as one edit that can be undone, and leaves the focus where it is.
   * @param {string} text
   */
  replace(text) {
    const focused = document.activeElement;
    this.#area.focus({ preventScroll: true });
    this.#area.select();
    this.#type(text);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    this.#problems = problems;
    this.#paint();
  }

  /** @param {number[]} place A line and a column, from 1. */
  goTo([line = 1, column = 1]) {
    const lines = this.text.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")];
    this.#area.focus();
    this.#area.setSelectionRange(before.join("\n").length, before.join("\n").length);
    this.reveal(line);
  }

  /**
   * @param {string} name
   * @param {number | undefined} line
   */
  mark(name, line) {
    const marker = this.#markers.get(name) ?? new Marker(name);
    this.#markers.set(name, marker);
    marker.set([this.#painted.children[(line ?? 0) - 1]]);
  }

  /** @param {number | undefined} line */
  reveal(line) {
    const row = this.#painted.children[(line ?? 0) - 1];
    if (row) reveal(this.#box, row);
  }

  /** @param {MouseEvent} event */
  #lineAt({ clientY }) {
    const first = this.#painted.children[0]?.getBoundingClientRect();
    return first ? Math.floor((clientY - first.top) / first.height) + 1 : 1;
  }

  /** @param {string} text */
  #type(text) {
    // The only way to edit a text area that keeps its history.
    document.execCommand("insertText", false, text);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.isComposing);
    if (event.key === "Tab" && isPlain && !this.#letsTabLeave) {
      event.preventDefault();
      this.#type(INDENT);
    } else if (event.key === "Enter" && isPlain) {
      event.preventDefault();
      const line = this.text.slice(0, this.#area.selectionStart).split("\n").at(-1) ?? "";
      this.#type(`\n${/^\s*/.exec(line)?.[0]}${line.trimEnd().endsWith("{") ? INDENT : ""}`);
    }
    this.#letsTabLeave = event.key === "Escape";
  }

  /**
   * The parts of a line that are underlined.
   * @param {string} text
   * @param {number} line
   * @returns {[number, number, string][]}
   */
  #underlines(text, line) {
    return this.#problems.flatMap(({ range, is_error }) => {
      const [startLine = 0, startColumn = 1, endLine = 0, endColumn = 1] = range ?? [];
      if (line < startLine || line > endLine) return [];
      // What is missing at the end of a line is shown on its last character.
      const start = Math.min(line === startLine ? startColumn - 1 : 0, [...text].length - 1);
      const end = Math.max(line === endLine ? endColumn - 1 : text.length, start + 1);
      return [[start, end, is_error ? "wrong" : "doubtful"]];
    });
  }

  /** Makes anew only the rows between the first and the last that have changed. */
  #paint() {
    const lines = this.text.split("\n").map((text, index) => ({ text, marks: this.#underlines(text, index + 1) }));
    const [old, keys] = [this.#keys, lines.map(({ text, marks }) => `${this.#language}${marks}\n${text}`)];
    const shared = Math.min(old.length, keys.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === keys[head]) head++;
    while (tail < shared - head && old.at(-1 - tail) === keys.at(-1 - tail)) tail++;

    const rows = [...this.#painted.children];
    const made = document.createDocumentFragment();
    for (const { text, marks } of lines.slice(head, lines.length - tail)) {
      const tokens = marks.reduce((all, mark) => underline(all, ...mark), tokenize(text, this.#language));
      made.append(make("div", "row", ...paint(tokens)));
    }
    this.#painted.insertBefore(made, rows[old.length - tail] ?? null);
    rows.slice(head, old.length - tail).forEach((row) => row.remove());
    if (old.length !== keys.length) this.#gutter.textContent = keys.map((_, index) => index + 1).join("\n");
    this.#keys = keys;
  }
}
