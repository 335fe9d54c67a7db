/** The server, and the shapes of what it says. */

/**
 * @typedef {"cs" | "il" | "rs" | "dtr"} Language
 * @typedef {{language: Language, text: string, debug: boolean}} Draft
 * @typedef {{is_error: boolean, code: string?, message: string, help: string?, range: number[]?}} Problem
 * @typedef {{text: string, at?: [number, number], line?: number, stack?: string}} CodeLine
 * @typedef {{key: number, name: string, lines: [number, number][]}} Func
 * @typedef {{function: number, language: Language, svg: string, note: string?}} Graph
 * @typedef {{id: number?, name: string, inputs: string, inputs_at: number[]?, target: string?, scope: number,
 *   enters: number?, opens: string?, line: number?}} Block
 * @typedef {{text: string, functions: Block[][]}} Blocks
 * @typedef {{problems: Problem[], il: CodeLine[]?, dtr: CodeLine[]?, blocks: Blocks?, functions: Func[],
 *   graph: Graph?, raised: {language: Language, text: string}?}} Views
 * @typedef {{stdout: string, stderr: string, ending: string, succeeded: boolean}} Ended
 * @typedef {{row: number, namespace: string, name: string}} TypeEntry
 * @typedef {{row: number, name: string, owner: TypeEntry}} MethodEntry
 * @typedef {{name: string, types: TypeEntry[]}} Outline
 * @typedef {{title: string, language: Language, text: string}} Example
 * @typedef {{draft: Draft?, assembly: Outline?, gallery: Example[], first: Record<Language, string>,
 *   opcodes: Record<string, string>}} Start
 */

/**
 * What is pointed at or is running: a line of source, an instruction, or both.
 * @typedef {{line?: number, language?: Language, at?: [number, number]}} Spot
 */

/**
 * @typedef {object} Actions
 * @property {[null, Start]} start
 * @property {[Draft & {function?: number, line?: number}, Views]} analyse
 * @property {[string, string]} raise
 * @property {[Draft & {input: string}, Ended]} run
 * @property {[Draft & {input: string}, Ended]} record
 * @property {[Blob, Outline]} open
 * @property {[number, MethodEntry[]]} members
 * @property {[string, {types: TypeEntry[], methods: MethodEntry[]}]} search
 * @property {[number, Views]} method
 */

/**
 * Throws the server's message if it refuses.
 * @template {keyof Actions} Action
 * @param {Action} action
 * @param {Actions[Action][0]} request
 * @returns {Promise<Actions[Action][1]>}
 */
export async function ask(action, request) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const response = await fetch(`api/${action}`, { method: "POST", body }).catch(() => {
    throw new Error("The server has stopped. What you typed is kept in this page's link.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * Makes a task that runs one at a time. Calls that come meanwhile become one more run.
 * @param {() => Promise<void>} task
 * @param {() => void} [onIdle]
 */
export function coalesced(task, onIdle) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
      onIdle?.();
    }
  };
}
