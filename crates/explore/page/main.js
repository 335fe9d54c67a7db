/** The page's state, and what each control does to it. */

import { ask, coalesced } from "./api.js";
import { Browser } from "./browser.js";
import { byId, find, make, prose } from "./dom.js";
import { Editor } from "./editor.js";
import { decode, link, restore, save } from "./link.js";
import { Panes } from "./panes.js";
import { Recording } from "./recording.js";
import { Stepper } from "./stepper.js";
import { Tabs, choices } from "./tabs.js";

/** @import { Ended, Example, Language, Outline, Problem } from "./api.js" */
/** @import { Saved } from "./link.js" */
/** @import { Moment } from "./recording.js" */

const LANGUAGE_NAMES = { cs: "C#", il: "IL", rs: "Rust", dtr: "DTR" };
const NOTICE_MILLISECONDS = 6000;

const main = find("main", HTMLElement);
const input = find("#input", HTMLTextAreaElement);
const consoleTabs = new Tabs("console-tabs");

/** @type {Saved} */
let saved = { language: "cs", texts: {}, debug: false, input: "" };
/** The function to draw; with none, the one at the caret. @type {number | undefined} */
let focus;
let noticeTimer = 0;

/** @type {Editor} */
const editor = new Editor(byId("editor"), {
  edit() {
    saved.texts[saved.language] = editor.text;
    changed();
  },
  point: (line) => panes.point(line ? { line } : null, "source"),
  caret(line) {
    panes.point({ line }, "source");
    draw({ line });
  },
  gutter: runToLine,
});
/** @type {Panes} */
const panes = new Panes(editor, { choose: (key) => draw({ key }), editBlock });
const stepper = new Stepper(showMoment);
const browser = new Browser(async (row) => panes.show(await ask("method", row)));
const showLanguage = choices("languages", (value) => (value === "assembly" ? browse() : edit(/** @type {Language} */ (value))));
const showShapes = choices("shapes", (value) => {
  saved.debug = value === "debug";
  showShapes(value);
  changed();
});

const draft = () => ({ language: saved.language, text: editor.text, debug: saved.debug });
const isBrowsing = () => main.classList.contains("browsing");

async function analyse() {
  main.ariaBusy = "true";
  await refresh();
}

const refresh = coalesced(async () => {
  const asked = draft();
  const views = await ask("analyse", { ...asked, function: focus, line: editor.caretLine });
  if (isBrowsing() || asked.language !== saved.language) return;
  showProblems(views.problems);
  // While a line is half typed, the last good result stays, dimmed.
  const isStale = !views.il && !views.blocks;
  main.classList.toggle("stale", isStale);
  if (!isStale) panes.show(views);
  main.dispatchEvent(new Event("analysed"));
}, () => (main.ariaBusy = null));

function changed() {
  stepper.close();
  focus = undefined;
  save(saved);
  analyse();
}

/** @param {string} message */
function notify(message) {
  byId("notice").replaceChildren(...prose(message));
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_MILLISECONDS);
}

/**
 * Draws a function, named by its key or by a line of it, unless it is drawn already.
 * @param {{key?: number, line?: number}} wanted
 */
function draw({ key, line }) {
  const fitting = panes.functions.filter((own) => (key === undefined ? own.lines.some(([, at]) => at === line) : own.key === key));
  if (!fitting[0] || isBrowsing() || fitting.some((own) => own.key === panes.drawn)) return;
  focus = fitting[0].key;
  analyse();
}

/** @param {Problem[]} problems */
function showProblems(problems) {
  editor.showProblems(problems);
  const errors = problems.filter(({ is_error }) => is_error).length;
  byId("status").textContent = errors ? `${errors} error${errors > 1 ? "s" : ""}` : "";
  byId("problems").replaceChildren(...problems.map(({ is_error, code, message, help, range }) => {
    const place = [range && `line ${range[0]}`, code].filter(Boolean).join(" · ");
    const button = make("button", is_error ? "error" : "", make("b", "", place), ...prose(message));
    if (help) button.append(make("div", "faint", ...prose(help)));
    button.addEventListener("click", () => range && editor.goTo(range));
    return make("li", "", button);
  }));
}

/** @param {Language | "assembly"} mode */
function setMode(mode) {
  stepper.close();
  saved.browsing = mode === "assembly";
  main.classList.toggle("browsing", saved.browsing);
  main.classList.remove("stale");
  byId("browser-pane").hidden = mode !== "assembly";
  byId("shapes").hidden = mode !== "cs";
  for (const id of ["run", "step"]) byId(id).toggleAttribute("disabled", mode === "assembly");
  showLanguage(mode);
  panes.prepare(mode === "assembly" ? "il" : mode);
  showEnd("", null);
}

/**
 * Each language keeps its own text.
 * @param {Language} language
 */
function edit(language) {
  saved.language = language;
  setMode(language);
  editor.load(saved.texts[language] ?? start.first[language], language);
  changed();
}

/**
 * Puts in other text as an edit, so that what was there can be had back by undoing.
 * @param {{language: Language, text: string}} program
 */
function replaceWith({ language, text }) {
  if (language !== saved.language || isBrowsing()) edit(language);
  editor.replace(text);
  editor.goTo([1, 1]);
  showEnd("", null);
}

/** @param {Outline} outline */
function list(outline) {
  Object.assign(find("#languages [value=assembly]", HTMLButtonElement), { hidden: false, textContent: outline.name });
  browser.show(outline);
}

function browse() {
  setMode("assembly");
  save(saved);
  byId("search").focus();
}

/** @param {string} dtr */
async function editBlock(dtr) {
  const rust = await ask("raise", dtr).catch((/** @type {Error} */ error) => {
    notify(error.message);
    throw error;
  });
  editor.replace(saved.language === "rs" ? rust : dtr);
}

/**
 * @param {string} output
 * @param {Ended?} ended
 */
function showEnd(output, ended) {
  byId("output").replaceChildren(...(ended ? [output, make("span", "error", ended.stderr)] : []));
  byId("ending").textContent = ended?.ending ?? "";
}

/** @param {"run" | "record"} action */
async function execute(action) {
  stepper.close();
  consoleTabs.select("output");
  byId("ending").textContent = "running…";
  const asked = draft();
  const ended = await ask(action, { ...asked, input: input.value });
  if (action === "run") return showEnd(ended.stdout, ended);
  const recording = new Recording(ended.stdout);
  showEnd(recording.output, ended);
  if (recording.isCut) byId("ending").textContent = "only the first steps are recorded";
  if (recording.moments.length && asked.text === editor.text) stepper.open(recording);
}

/**
 * @param {Moment?} moment
 * @param {string} output
 */
function showMoment(moment, output) {
  byId("output").replaceChildren(output, make("span", ""));
  byId("output").scrollTop = byId("output").scrollHeight;
  if (!moment) return panes.setCurrent(null);
  const { row = 0, offset, line, instruction } = moment.event;
  panes.setCurrent({ language: "il", line, at: offset === undefined ? undefined : [row, offset] }, instruction);
  draw(saved.language === "cs" || saved.language === "il" ? { key: row } : { line });
}

/** @param {number} line */
function runToLine(line) {
  if (!stepper.runTo(line)) notify(`The recording does not come to line ${line} again.`);
}

/** @param {File} file */
async function open(file) {
  const extension = file.name.split(".").at(-1)?.toLowerCase() ?? "";
  if (!Object.hasOwn(LANGUAGE_NAMES, extension)) {
    list(await ask("open", file));
    return browse();
  }
  // A file reader heeds a byte order mark, as the command line does.
  const reader = new FileReader();
  reader.addEventListener("load", () => replaceWith({ language: /** @type {Language} */ (extension), text: String(reader.result) }));
  reader.readAsText(file);
}

/** @param {Example[]} examples */
function fillGallery(examples) {
  const gallery = find("#gallery", HTMLSelectElement);
  for (const [language, label] of Object.entries(LANGUAGE_NAMES)) {
    const options = examples.flatMap((example, index) => (example.language === language ? [new Option(example.title, `${index}`)] : []));
    gallery.append(Object.assign(make("optgroup", "", ...options), { label }));
  }
  gallery.addEventListener("change", () => {
    const example = examples[Number(gallery.value)];
    gallery.value = "";
    if (example) replaceWith(example);
  });
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

function listen() {
  const picker = find("#file", HTMLInputElement);
  const clicks = {
    "run": () => execute("run"),
    "step": () => execute("record"),
    "to-line": () => runToLine(editor.caretLine),
    "open": () => picker.click(),
    "share": async () => {
      await navigator.clipboard.writeText(link());
      notify("Copied. The link holds this server's token, so it lets its holder run code here.");
    },
    "theme": () => {
      localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
      setTheme(localStorage.theme);
    },
  };
  for (const [id, click] of Object.entries(clicks)) byId(id).addEventListener("click", click);
  picker.addEventListener("change", () => picker.files?.[0] && open(picker.files[0]).finally(() => (picker.value = "")));
  input.addEventListener("input", () => {
    saved.input = input.value;
    changed();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || isBrowsing()) return;
    event.preventDefault();
    execute(event.shiftKey ? "record" : "run");
  });
  addEventListener("hashchange", () => load(decode(location.hash), false));
  addEventListener("unhandledrejection", ({ reason }) => notify(reason instanceof Error ? reason.message : String(reason)));
}

/**
 * @param {Saved?} linked
 * @param {boolean} browses Whether to show the assembly, and leave the editor until it is asked for.
 */
function load(linked, browses) {
  saved = linked ?? saved;
  input.value = saved.input;
  showShapes(saved.debug ? "debug" : "release");
  if (browses) browse();
  else edit(saved.language);
}

setTheme(localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
listen();
const start = await ask("start", null);
panes.opcodes = start.opcodes;
fillGallery(start.gallery);
if (start.draft) saved = { ...saved, language: start.draft.language, texts: { [start.draft.language]: start.draft.text } };
const linked = restore();
const wasEditing = linked && !linked.browsing;
if (start.assembly) list(start.assembly);
load(linked, Boolean(start.assembly) && !wasEditing);
