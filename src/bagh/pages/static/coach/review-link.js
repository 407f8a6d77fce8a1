// The address of a review: a line, and what its moves do not say.
import { lineQuery } from "../core/line.js";

/**
 * @typedef {object} About
 * @property {string | null} [side] Whose play to speak of first.
 * @property {string | null} [game] The id of a saved game. It means something only to its owner.
 * @property {string | null} [goats] A player's name.
 * @property {string | null} [tigers]
 * @property {import("../core/types.js").Outcome | null} [outcome]
 */

/** A result that is decided away from the board. The moves show any other. */
const RESULT = /^(?:(goats|tigers)-(resignation|time|forfeit)|draw-(agreement))$/;
const LONGEST_NAME = 60;

/**
 * @param {import("../core/types.js").Line} line
 * @param {About} [about]
 * @param {number} [ply]
 */
export function reviewHref(line, { side, game, goats, tigers, outcome } = {}, ply = 0) {
  const ending = `${outcome?.winner ?? "draw"}-${outcome?.reason}`;
  const result = RESULT.test(ending) && ending;
  const known = { side: side !== "both" && side, game, goats, tigers, result, ply };
  const query = Object.entries(known).map(([name, value]) =>
    value ? `&${new URLSearchParams({ [name]: String(value) })}` : "",
  );
  return `/review?${lineQuery(line)}${query.join("")}`;
}

/**
 * The reverse of `reviewHref`, but for the line.
 * @param {URLSearchParams} query
 * @returns {About & {side: import("../core/types.js").Side | undefined}}
 */
export function readAbout(query) {
  const sides = /** @type {const} */ (["goats", "tigers"]);
  const [goats, tigers] = sides.map((side) => query.get(side)?.slice(0, LONGEST_NAME));
  const [, won, lost, drawn] = RESULT.exec(query.get("result") ?? "") ?? [];
  const reason = lost ?? drawn;
  return {
    side: sides.find((side) => side === query.get("side")),
    game: query.get("game"),
    goats,
    tigers,
    outcome: reason ? { winner: sides.find((side) => side === won) ?? null, reason } : null,
  };
}
