/** What has been typed lives in the address, after the `#`, which a browser sends to no server. */

/** @import { Language } from "./api.js" */
/** @typedef {{language: Language, texts: Partial<Record<Language, string>>, debug: boolean, input: string, browsing?: boolean}} Saved */

/** @param {Saved} saved */
export function save(saved) {
  const bytes = new TextEncoder().encode(JSON.stringify(saved));
  history.replaceState(null, "", `#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`);
}

/** @returns {Saved?} */
export function restore() {
  try {
    const bytes = Uint8Array.from(atob(location.hash.slice(1)), (character) => character.charCodeAt(0));
    const { language, texts, debug, input, browsing } = JSON.parse(new TextDecoder().decode(bytes));
    const isSound = ["cs", "il", "rs", "dtr"].includes(language) && Object.values(texts).every((text) => typeof text === "string");
    return isSound ? { language, texts, debug: debug === true, input: String(input), browsing: browsing === true } : null;
  } catch {
    // There is no link, or it was cut short.
    return null;
  }
}
