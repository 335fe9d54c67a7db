/** The flow graph, which the server draws. */

import { Marker, byId, reveal } from "./dom.js";

/** @import { Func, Graph, Spot } from "./api.js" */

const ZOOM_STEP = 1.25;
/** Fitting stops here, where the text is still easy to read. */
const SMALLEST_FIT = 0.7;

export class GraphPane {
  #box = byId("graph");
  /** @type {Graph?} */
  #graph = null;
  /** The source line of each instruction. @type {Map<number, number>} */
  #lines = new Map();
  /** @type {Map<number, Element>} */
  #rows = new Map();
  /** @type {Map<string, Marker>} */
  #markers = new Map();
  /** Null fits the pane's width. @type {number?} */
  #zoom = null;

  /** @param {(spot: Spot?, text: string) => void} onPoint */
  constructor(onPoint) {
    this.#box.addEventListener("mouseover", ({ target }) => {
      const within = target instanceof Element ? target : this.#box;
      const row = within.closest("[data-key]") ?? within.closest(".source")?.nextElementSibling ?? within.closest(".block")?.querySelector("[data-key]");
      const key = Number(row?.getAttribute("data-key"));
      const { language, function: own } = this.#graph ?? {};
      const spot = row && own !== undefined ? { language, line: this.#lines.get(key), at: /** @type {[number, number]} */ ([own, key]) } : null;
      onPoint(spot, row?.lastElementChild?.textContent ?? "");
    });
    this.#box.addEventListener("mouseleave", () => onPoint(null, ""));
    byId("zoom-in").addEventListener("click", () => this.#setZoom(this.#scale() * ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#setZoom(this.#scale() / ZOOM_STEP));
    byId("zoom-fit").addEventListener("click", () => this.#setZoom(null));
    new ResizeObserver(() => this.#setZoom(this.#zoom)).observe(this.#box);
  }

  get function() {
    return this.#graph?.function;
  }

  /**
   * @param {Graph?} graph
   * @param {Func[]} functions
   */
  show(graph, functions) {
    const isSame = graph?.svg && graph.svg === this.#graph?.svg;
    this.#graph = graph;
    this.#lines = new Map(functions.find(({ key }) => key === graph?.function)?.lines);
    if (isSame) return;
    // The server has escaped all text in it, and the page's policy lets no script run from it.
    const svg = graph?.svg && new DOMParser().parseFromString(graph.svg, "image/svg+xml").documentElement;
    this.#box.replaceChildren(svg || (graph?.note ?? ""));
    this.#box.querySelector("title")?.remove();
    this.#rows = new Map([...this.#box.querySelectorAll("[data-key]")].map((row) => [Number(row.getAttribute("data-key")), row]));
    this.#setZoom(this.#zoom);
  }

  /**
   * Gives a class to the instruction of a spot, or with `wholeLine` to all that its line becomes,
   * and to their blocks.
   * @param {string} name
   * @param {Spot?} spot
   * @param {boolean} wholeLine
   */
  mark(name, spot, wholeLine) {
    const isOwn = spot?.language === this.#graph?.language && spot?.at?.[0] === this.function;
    const ofLine = [...this.#lines].filter(([, line]) => line === spot?.line).map(([key]) => key);
    const keys = wholeLine ? ofLine : isOwn && spot?.at ? [spot.at[1]] : [];
    const rows = keys.flatMap((key) => this.#rows.get(key) ?? []);
    const marker = this.#markers.get(name) ?? new Marker(name);
    this.#markers.set(name, marker);
    marker.set([...rows, ...rows.map((row) => row.parentElement)]);
    return rows;
  }

  /** @param {Element[]} rows */
  reveal([row]) {
    if (!row) return;
    reveal(this.#box, row);
    const [outer, inner] = [this.#box.getBoundingClientRect(), row.getBoundingClientRect()];
    if (inner.left < outer.left || inner.left + 120 > outer.right) this.#box.scrollLeft += inner.left - outer.left - 24;
  }

  #scale() {
    const width = this.#box.querySelector("svg")?.viewBox.baseVal.width ?? 1;
    return this.#zoom ?? Math.max(SMALLEST_FIT, Math.min(1, (this.#box.clientWidth - 14) / width));
  }

  /** @param {number?} zoom */
  #setZoom(zoom) {
    this.#zoom = zoom;
    const svg = this.#box.querySelector("svg");
    if (!svg) return;
    const [{ width, height }, scale] = [svg.viewBox.baseVal, this.#scale()];
    svg.setAttribute("width", `${width * scale}`);
    svg.setAttribute("height", `${height * scale}`);
  }
}
