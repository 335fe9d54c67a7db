/** Colours for one line of code. No language here needs more than a block comment's worth of state. */

import { make } from "./dom.js";

/** @import { Language } from "./api.js" */
/** @typedef {{text: string, kind: string}} Token */

/** @param {string} list */
const words = (list) => String.raw`\b(?:${list.trim().split(/\s+/).join("|")})\b`;

const COMMON = {
  comment: String.raw`//.*|/\*.*?(?:\*/|$)`,
  string: String.raw`"(?:\\.|[^"\\])*"?|'(?:\\.[^']*|[^'\\])'`,
};
const NUMBER = String.raw`\b\d[\w]*(?:\.\d\w*)?`;
const CAPITALISED = String.raw`\b[A-Z]\w*`;

const RULES = {
  cs: {
    ...COMMON,
    keyword: words(`abstract and as base bool break by byte case catch char checked class const continue decimal default
      delegate do double else enum event explicit extern false finally fixed float for foreach from get goto group if
      implicit in init int interface internal is join let lock long nameof namespace new not null object operator or orderby
      out override params partial private protected public readonly record ref required return sbyte sealed select set
      short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
      var virtual void volatile when where while with yield`),
    number: NUMBER,
    type: CAPITALISED,
  },
  il: {
    ...COMMON,
    muted: String.raw`\bIL_[\da-f]+:?|\[[A-Z][\w.]*\]`,
    keyword: String.raw`(?<=^\s*(?:\w+:\s+)?)[.a-z][\w.]*(?![\w.:])|\b(?:call|callvirt|ret)\b`,
    type: words(`void bool char u?int(?:8|16|32|64)? float(?:32|64) string object native class valuetype instance`),
    number: NUMBER,
  },
  rs: {
    ...COMMON,
    keyword: words(`as break const continue dyn else enum false fn for if impl in let loop match mod move mut pub ref return
      self static struct trait true type unsafe use where while`) + String.raw`|\b\w+!`,
    number: NUMBER,
    type: `${CAPITALISED}|${words("[iu](?:8|16|32|64|128|size) f32 f64 bool char str")}`,
  },
  dtr: {
    ...COMMON,
    keyword: String.raw`(?<=instruction: )\w+`,
    muted: String.raw`\b\w+:(?!:)`,
    type: String.raw`\[[\w ]+\]`,
    number: NUMBER,
  },
};

const PATTERNS = new Map(Object.entries(RULES).map(([language, rules]) => {
  const groups = Object.entries(rules).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  return [language, new RegExp(groups.join("|"), "g")];
}));

/**
 * @param {string} line
 * @param {Language} language
 * @returns {Token[]}
 */
export function tokenize(line, language) {
  const tokens = [];
  let end = 0;
  for (const match of line.matchAll(PATTERNS.get(language) ?? /$^/g)) {
    const kind = Object.entries(match.groups ?? {}).find(([, text]) => text !== undefined)?.[0] ?? "";
    tokens.push({ text: line.slice(end, match.index), kind: "" }, { text: match[0], kind });
    end = match.index + match[0].length;
  }
  tokens.push({ text: line.slice(end), kind: "" });
  return tokens.filter((token) => token.text);
}

/**
 * Adds a class to the characters from `start` to `end`, which count from 0.
 * @param {Token[]} tokens
 * @param {number} start
 * @param {number} end
 * @param {string} added
 */
export function underline(tokens, start, end, added) {
  let position = 0;
  return tokens.flatMap(({ text, kind }) => {
    const characters = [...text];
    const [from, to] = [start, end].map((edge) => Math.max(0, edge - position));
    position += characters.length;
    const parts = [characters.slice(0, from), characters.slice(from, to), characters.slice(to)];
    const pieces = parts.map((part, index) => ({ text: part.join(""), kind: index === 1 ? `${kind} ${added}` : kind }));
    return pieces.filter((piece) => piece.text);
  });
}

/** @param {Token[]} tokens */
export const paint = (tokens) => tokens.map(({ text, kind }) => (kind ? make("span", kind, text) : text));
