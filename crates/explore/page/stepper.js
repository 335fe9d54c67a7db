/** Moving through a recording, and the stack, variables, objects and calls at each moment of it. */

import { byId, find, make } from "./dom.js";

/** @import { Frame, HeapObject, Moment, Recording } from "./recording.js" */

/** Of a deep recursion, only the innermost calls are listed. */
const MOST_CALLS = 50;

export class Stepper {
  #pane = byId("stepper");
  #slider = find("#position", HTMLInputElement);
  /** @type {Recording?} */
  #recording = null;
  #onMove;

  /** @param {(moment: Moment?, output: string) => void} onMove Null is the end of stepping. */
  constructor(onMove) {
    this.#onMove = onMove;
    const moves = {
      "to-start": () => this.#goTo(0),
      "back": () => this.#goTo(this.#position - 1),
      "forward": () => this.#goTo(this.#position + 1),
      "to-end": () => this.#goTo(Infinity),
      "stop": () => this.close(),
    };
    for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
    this.#slider.addEventListener("input", () => this.#goTo(this.#position));
    this.#pane.addEventListener("keydown", (event) => {
      const move = { Home: moves["to-start"], ArrowLeft: moves.back, ArrowRight: moves.forward, End: moves["to-end"], Escape: moves.stop }[event.key];
      if (!move) return;
      event.preventDefault();
      move();
    });
  }

  get #position() {
    return this.#slider.valueAsNumber;
  }

  /** @param {Recording} recording */
  open(recording) {
    this.#recording = recording;
    this.#slider.max = `${recording.moments.length - 1}`;
    this.#setOpen(true);
    this.#goTo(0);
    byId("forward").focus();
  }

  close() {
    if (!this.#recording) return;
    const { output } = this.#recording;
    if (this.#pane.contains(document.activeElement)) byId("step").focus();
    this.#recording = null;
    this.#setOpen(false);
    this.#onMove(null, output);
  }

  /**
   * Goes on to where the run next comes to a line. Says whether it does.
   * @param {number} line
   */
  runTo(line) {
    const moments = this.#recording?.moments ?? [];
    const arrives = (/** @type {Moment} */ { event }, /** @type {number} */ index) =>
      index > this.#position && event.line === line && moments[index - 1]?.event.line !== line;
    const next = moments.findIndex(arrives);
    if (next >= 0) this.#goTo(next);
    return next >= 0 || !this.#recording;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#pane.hidden = !isOpen;
    this.#pane.parentElement?.classList.toggle("stepping", isOpen);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const recording = this.#recording;
    const position = Math.max(0, Math.min(wanted, Number(this.#slider.max)));
    const moment = recording?.moments[position];
    if (!recording || !moment) return;
    this.#slider.valueAsNumber = position;
    byId("count").textContent = `${position} / ${this.#slider.max}${recording.isCut ? "+" : ""}`;
    const offset = moment.event.offset === undefined ? "" : `IL_${moment.event.offset.toString(16).padStart(4, "0")}  `;
    byId("moment").replaceChildren(make("span", "muted", offset), moment.title);
    byId("stack").replaceChildren(...moment.stack.map(({ type, value }) => make("li", "", make("span", "", value), make("span", "type", type))));
    byId("variables").replaceChildren(...moment.frame.variables.flatMap(({ name, value, index }) => entry(name, value, moment.changed.includes(index))));
    byId("objects").replaceChildren(...recording.objectsAt(position).map(card));
    byId("calls").replaceChildren(...callers(moment.frame).map((frame) => make("li", frame === moment.frame ? "" : "muted", frame.name)));
    this.#onMove(moment, recording.output.slice(0, moment.written));
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {boolean} hasChanged
 */
function entry(name, value, hasChanged) {
  const shown = make("dd", "", make("span", hasChanged ? "changed" : "", value));
  shown.title = value;
  return [make("dt", "muted", name), shown];
}

/** @param {{now: HeapObject, before?: HeapObject}} object */
function card({ now, before }) {
  const parts = now.parts.flatMap(({ name, value }, index) => entry(name, value, !!before && before.parts[index]?.value !== value));
  return make("article", "", make("h4", "", `${now.type} #${now.id}`), make("dl", "", ...parts));
}

/** @param {Frame} innermost */
function callers(innermost) {
  const frames = [];
  for (let /** @type {Frame?} */ frame = innermost; frame && frames.length < MOST_CALLS; frame = frame.caller) frames.push(frame);
  return frames;
}
