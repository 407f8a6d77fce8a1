// A line in an address: ?v=1&rules=standard&start=<FEN, _ for a space>&moves=c1.a1b2
import { ApiError } from "./api.js";

/** @typedef {import("./types.js").Line} Line */

const VERSION = 1;
export const START = "T3T/5/5/5/T3T g 20 0";

/**
 * The line of anything that has one, such as a saved game.
 * @param {Line} source
 * @param {number} [plies] How many of its moves to keep.
 * @returns {Line}
 */
export function lineOf({ rules, start, moves }, plies) {
  return { rules, start, moves: moves.slice(0, plies) };
}

/** @param {Line} line */
export function lineQuery({ rules, start, moves }) {
  const query = new URLSearchParams({ v: String(VERSION), rules });
  if (start && start !== START) query.set("start", start.replaceAll(" ", "_"));
  if (moves.length) query.set("moves", moves.join("."));
  return String(query).replace(/%2F|%2C/g, decodeURIComponent);
}

/**
 * @param {URLSearchParams} query
 * @param {string} [rules] For an address that names none.
 * @returns {Line}
 */
export function readLine(query, rules = "traditional") {
  if (Number(query.get("v")) > VERSION) throw new ApiError(0, { code: "address-newer" });
  return {
    rules: query.get("rules") || rules,
    start: query.get("start")?.replaceAll("_", " ") || null,
    moves: (query.get("moves") ?? "").split(".").filter(Boolean),
  };
}

/**
 * @param {Line} line
 * @param {number} [ply] Where to stand; at the end by default.
 */
export function analysisHref(line, ply = line.moves.length) {
  return `/analysis?${lineQuery(line)}${ply < line.moves.length ? `&ply=${ply}` : ""}`;
}
