/** A recorded run as a list of moments, each of which is whole. Moving among them runs nothing. */

/**
 * @typedef {{type: string, value: string}} Slot
 * @typedef {Slot & {name: string, index: number}} Variable
 * @typedef {{id: number, type: string, parts: {name: string, value: string}[]}} HeapObject
 * @typedef {{name: string, row?: number, variables: Variable[], caller: Frame?, depth: number}} Frame
 * @typedef {{event: string, depth: number, method?: string, row?: number, offset?: number, instruction?: string,
 *   line?: number, stack?: Slot[], changed?: Variable[], variables?: Variable[], objects?: HeapObject[],
 *   kind?: string, exception?: string, text?: string}} Event
 */

/**
 * @typedef {object} Moment
 * @property {Frame} frame
 * @property {string} title What has just happened.
 * @property {Event} event
 * @property {Slot[]} stack
 * @property {number[]} changed The variables' indices.
 * @property {number} written How much of the output there is by then.
 */

export class Recording {
  /** @type {Moment[]} */
  moments = [];
  output = "";
  /** The run went on past the recording's end. */
  isCut = false;
  /** Each object's states, with the moment that each starts at. @type {Map<number, [number, HeapObject][]>} */
  #histories = new Map();
  /** The frames by depth. A filter runs while deeper ones are still there. @type {Frame[]} */
  #frames = [];

  /** @param {string} trace JSON Lines. A last line that is cut short is left out. */
  constructor(trace) {
    for (const line of trace.split("\n").slice(0, -1)) this.#add(JSON.parse(line));
  }

  /** @param {Event} event */
  #add(event) {
    const last = this.moments.at(-1);
    switch (event.event) {
      case "call": {
        const caller = this.#frames[event.depth - 1] ?? null;
        const frame = { name: event.method ?? "", row: event.row, variables: event.variables ?? [], caller, depth: event.depth };
        this.#frames[event.depth] = frame;
        return this.#push(frame, `${frame.name} starts`, event);
      }
      case "step":
        return this.#advance(event.instruction ?? "", event);
      case "resume":
        return this.#advance(`back from ${event.instruction}`, event);
      case "handler":
        return this.#advance(`the ${event.kind} block starts`, event);
      case "throw":
        if (last) last.title += `  — throws ${event.exception}`;
        return;
      case "output":
        this.output += event.text;
        if (last) last.written = this.output.length;
        return;
      case "limit":
        this.isCut = true;
    }
  }

  /**
   * @param {string} title
   * @param {Event} event
   */
  #advance(title, event) {
    let frame = this.#frames[event.depth - 1];
    if (!frame) return;
    if (event.changed?.length) {
      frame = { ...frame, variables: [...frame.variables] };
      for (const variable of event.changed) frame.variables[variable.index] = variable;
      this.#frames[event.depth - 1] = frame;
    }
    this.#push(frame, title, event);
  }

  /**
   * @param {Frame} frame
   * @param {string} title
   * @param {Event} event
   */
  #push(frame, title, event) {
    for (const object of event.objects ?? []) {
      const history = this.#histories.get(object.id) ?? [];
      history.push([this.moments.length, object]);
      this.#histories.set(object.id, history);
    }
    const changed = event.changed?.map(({ index }) => index) ?? [];
    this.moments.push({ frame, title, event, stack: event.stack ?? [], changed, written: this.output.length });
  }

  /**
   * The objects that a moment's stack and variables lead to, each with its state before that moment.
   * @param {number} position
   * @returns {{now: HeapObject, before?: HeapObject}[]}
   */
  objectsAt(position) {
    const moment = this.moments[position];
    const mentioned = (/** @type {{value: string}[]} */ slots) =>
      slots.flatMap(({ value }) => [...value.replace(/"(?:\\.|[^"\\])*"/g, "").matchAll(/ #(\d+)/g)].map((match) => Number(match[1])));
    const ids = new Set(mentioned([...(moment?.stack ?? []), ...(moment?.frame.variables ?? [])]));
    const found = [];
    for (const id of ids) {
      const stateAt = (/** @type {number} */ when) => this.#histories.get(id)?.findLast(([start]) => start <= when)?.[1];
      const now = stateAt(position);
      if (!now) continue;
      found.push({ now, before: stateAt(position - 1) });
      mentioned(now.parts).forEach((inner) => ids.add(inner));
    }
    return found.sort((one, other) => one.now.id - other.now.id);
  }
}
