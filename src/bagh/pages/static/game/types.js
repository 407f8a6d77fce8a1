// A saved game, as app/game_views.py describes it.

/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {{winner: Side | null, goats_lost: number, moves: number}} Goats */
/** @typedef {{goats?: string | null, tigers?: string | null}} Names */
/** @typedef {{seconds: number, increment: number}} Control */
/** @typedef {Control & {goats: number, tigers: number, since: number | null}} Clock */

/**
 * @typedef {object} Par
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number | null} moves_to_win
 * @property {number | null} moves_lasted
 */

/**
 * @typedef {object} Credit
 * @property {number} goats_kept
 * @property {Goats | null} best
 * @property {boolean} new_best
 * @property {Par | null} par
 * @property {"second-game" | "next-level" | "duel" | "unaided" | "review" | "again"} step
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {"computer" | "screen" | "message" | "imported"} kind
 * @property {import("../core/types.js").Seat} side
 * @property {number | null} level
 * @property {Names} names
 * @property {string} rules
 * @property {string} start
 * @property {string[]} moves
 * @property {string} position
 * @property {import("../core/types.js").Outcome | null} outcome
 * @property {Goats} goats
 * @property {{game: number, to_beat: Goats | null, score: number | null} | null} duel
 * @property {number} hints
 * @property {number} take_backs
 * @property {boolean} assisted
 * @property {boolean} your_move
 * @property {boolean} unsent
 * @property {number} revision
 * @property {string} updated
 */

/**
 * @typedef {Summary & {
 *   state: import("../core/types.js").Snapshot,
 *   notation: string[],
 *   positions: string[],
 *   given: number,
 *   can_take_back: boolean,
 *   held: number | null,
 *   settled: "siege" | "draw" | "quiet" | null,
 *   draw_accepted: boolean,
 *   can_claim: boolean,
 *   reason: string | null,
 *   source: "tables" | "search" | null,
 *   credit: Credit | null,
 *   clock: Clock | null,
 *   message: {code: string, offer: Side | null} | null,
 * }} SavedGame
 */

export {};
