/** The lowered form, the graph and the raised form, and how pointing in one lights up the others. */

import { BlocksPane } from "./blocks.js";
import { CodePane } from "./code.js";
import { byId, find, make, prose, reveal } from "./dom.js";
import { GraphPane } from "./graph.js";
import { Tabs } from "./tabs.js";

/** @import { Func, Language, Spot, Views } from "./api.js" */
/** @import { Editor } from "./editor.js" */

const LOWERED_FORMS = { cs: ["il"], il: ["il"], rs: ["dtr", "blocks", "il"], dtr: ["blocks", "il"] };

const DTR_EXPLANATIONS = {
  assign: "Gives a variable the value of the input.",
  evaluate: "Calls the function that is the first input, with the others as its arguments.",
  jump: "Goes on at the next instruction of the scope that is the last input, if the condition before it holds or there is none.",
  goto: "Goes on at the instruction with this id. It is the only way back up, so every loop ends in one.",
  print: "Writes the inputs after the first, as the first lays them out.",
  return: "Leaves the function, with the input as its result.",
  break: "Leaves the innermost loop.",
  add: "Adds the two inputs.",
  subtract: "Takes the second input from the first.",
  multiply: "Multiplies the two inputs.",
  divide: "Divides the first input by the second.",
  instantiate_object: "Makes a struct, tuple, array or range from the inputs.",
  exit_with_message: "Panics with the inputs as the message.",
};

export class Panes {
  /** What each opcode does. @type {Record<string, string>} */
  opcodes = {};
  /** @type {Func[]} */
  functions = [];
  #editor;
  #il;
  #dtr;
  #blocks;
  #graph;
  #raised = new CodePane(byId("raised"));
  #tabs = new Tabs("lowered-tabs");
  #chooser = find("#functions", HTMLSelectElement);
  /** @type {Spot?} */
  #current = null;

  /**
   * @param {Editor} editor
   * @param {{choose: (key: number) => void, editBlock: (dtr: string) => Promise<void>}} on
   */
  constructor(editor, on) {
    const pointer = (/** @type {string} */ from) => (/** @type {Spot?} */ spot, /** @type {string} */ text) => {
      this.point(spot, from);
      if (spot) this.#explain(spot.language, text);
    };
    this.#editor = editor;
    this.#il = new CodePane(byId("il"), pointer("lowered"));
    this.#dtr = new CodePane(byId("dtr"), pointer("lowered"));
    this.#blocks = new BlocksPane({ point: pointer("lowered"), edit: on.editBlock });
    this.#graph = new GraphPane(pointer("graph"));
    this.#chooser.addEventListener("change", () => on.choose(Number(this.#chooser.value)));
  }

  /** The key of the function that is drawn. */
  get drawn() {
    return this.#graph.function;
  }

  /** @param {Language} language */
  prepare(language) {
    this.#tabs.offer(LOWERED_FORMS[language]);
    byId("raised-title").textContent = `Raised to ${language === "rs" || language === "dtr" ? "Rust" : "C#"}`;
    byId("explanation").replaceChildren();
    this.show({ problems: [], il: null, dtr: null, blocks: null, functions: [], graph: null, raised: null });
  }

  /** @param {Views} views */
  show({ il, dtr, blocks, functions, graph, raised }) {
    this.functions = functions;
    this.#il.show(il ?? [], "il");
    this.#dtr.show(dtr ?? [], "dtr");
    this.#raised.show(raised?.text.trimEnd().split("\n").map((text) => ({ text })) ?? [], raised?.language ?? "cs");
    this.#blocks.show(blocks, graph?.function ?? 0);
    this.#graph.show(graph, functions);
    this.#chooser.replaceChildren(...functions.map(({ key, name }) => new Option(name, `${key}`, false, key === graph?.function)));
    this.setCurrent(this.#current);
  }

  /**
   * Lights up a spot everywhere, and scrolls to it in the panes other than the one it is `from`.
   * @param {Spot?} spot
   * @param {string} from
   */
  point(spot, from) {
    this.#mark("linked", spot, true, from);
    this.#mark("pointed", spot, false, from);
    this.#editor.mark("linked", spot?.line);
    if (from !== "source") this.#editor.reveal(spot?.line);
  }

  /**
   * Shows the instruction that has just run.
   * @param {Spot?} spot
   * @param {string} [instruction]
   */
  setCurrent(spot, instruction) {
    this.#current = spot;
    this.#il.reveal(this.#il.mark("current", spot, false));
    this.#dtr.reveal(this.#dtr.mark("current", spot, true));
    this.#blocks.mark("current", spot, true).slice(0, 1).forEach((row) => reveal(byId("blocks"), row));
    const exact = this.#graph.mark("current", spot, false);
    this.#graph.reveal(exact.length ? exact : this.#graph.mark("current", spot, true));
    this.#editor.mark("current", spot?.line);
    this.#editor.reveal(spot?.line);
    if (instruction) this.#explain("il", instruction);
  }

  /**
   * @param {string} name
   * @param {Spot?} spot
   * @param {boolean} wholeLine
   * @param {string} from
   */
  #mark(name, spot, wholeLine, from) {
    for (const pane of [this.#il, this.#dtr]) {
      const indices = pane.mark(name, spot, wholeLine);
      if (from !== "lowered") pane.reveal(indices);
    }
    const [block] = this.#blocks.mark(name, spot, wholeLine);
    if (block && from !== "lowered") reveal(byId("blocks"), block);
    const rows = this.#graph.mark(name, spot, wholeLine);
    if (from !== "graph") this.#graph.reveal(rows);
  }

  /**
   * @param {Language | undefined} language
   * @param {string} instruction
   */
  #explain(language, instruction) {
    const known = new Map(Object.entries(language === "dtr" ? DTR_EXPLANATIONS : this.opcodes));
    const named = /instruction: (\w+)/.exec(instruction)?.[1];
    const name = named ?? instruction.replace(/^.* ← /, "").split(/[\s(]+/).find((word) => known.has(word));
    const text = known.get(name ?? "");
    byId("explanation").replaceChildren(...(text ? [make("code", "keyword", `${name}`), " ", ...prose(text)] : []));
  }
}
