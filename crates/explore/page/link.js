/** What has been typed lives in the address, after the `#`, which a browser sends to no server. */

/** @import { Language } from "./api.js" */
/** @typedef {{language: Language, texts: Partial<Record<Language, string>>, debug: boolean, input: string, browsing?: boolean}} Saved */

/** Browsers refuse to change the address very often. */
const LAG_MILLISECONDS = 300;
let timer = 0;

/**
 * The address follows a little later, so the tab's own storage keeps the newest for a reload.
 * @param {Saved} saved
 */
export function save(saved) {
  const bytes = new TextEncoder().encode(JSON.stringify(saved));
  sessionStorage.hash = `#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
  clearTimeout(timer);
  timer = window.setTimeout(() => history.replaceState(null, "", link()), LAG_MILLISECONDS);
}

/** The address that restores what was last saved. */
export function link() {
  return new URL(sessionStorage.hash, location.href).href;
}

/** What the page is to start with. */
export function restore() {
  const [navigation] = performance.getEntriesByType("navigation");
  const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
  return decode((isReload && sessionStorage.hash) || location.hash);
}

/**
 * @param {string} hash
 * @returns {Saved?}
 */
export function decode(hash) {
  try {
    const bytes = Uint8Array.from(atob(hash.slice(1)), (character) => character.charCodeAt(0));
    const { language, texts, debug, input, browsing } = JSON.parse(new TextDecoder().decode(bytes));
    const isSound = ["cs", "il", "rs", "dtr"].includes(language) && Object.values(texts).every((text) => typeof text === "string");
    return isSound ? { language, texts, debug: debug === true, input: String(input), browsing: browsing === true } : null;
  } catch {
    // There is no link, or it was cut short.
    return null;
  }
}
