// A set of puzzles lives in its address, so no server has to remember it:
// ?v=1&n=2&title=Forks&p=<an id>.<another>. A teacher's own position has all of it in its id.
import { ApiError, post } from "../core/api.js";
import { language } from "../core/i18n.js";

/** @typedef {{title: string, ids: string[]}} PuzzleSet */
/** @typedef {import("../coach/puzzle.js").Puzzle} Puzzle */

const VERSION = 1;
export const LONGEST_TITLE = 80;

/** @param {PuzzleSet} set */
export function setQuery({ title, ids }) {
  const query = new URLSearchParams({ v: String(VERSION), n: String(ids.length) });
  if (title.trim()) query.set("title", title.trim());
  // The version and the count come first, so that a link that is cut short can be told.
  return `${query}&p=${ids.join(".")}`;
}

/**
 * @param {URLSearchParams} query
 * @returns {PuzzleSet}
 */
export function readSet(query) {
  if (Number(query.get("v")) > VERSION) throw new ApiError(0, { code: "address-newer" });
  const ids = query.get("p")?.match(/[\w-]+/g) ?? [];
  if (!ids.length || ids.length !== Number(query.get("n"))) {
    throw new ApiError(0, { code: "set-damaged" });
  }
  return { title: (query.get("title") ?? "").slice(0, LONGEST_TITLE), ids };
}

/** @type {(path: string, body: unknown) => Promise<any>} */
export const teach = (path, body) => post(`/teach${path}?lang=${language()}`, body);
