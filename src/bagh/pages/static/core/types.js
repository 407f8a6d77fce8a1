// The shapes of the data that pages share. The API's own are in /api/v1/openapi.json.

/** @typedef {"goats" | "tigers"} Side */
/** @typedef {Side | "both"} Seat */
/** @typedef {Side | "draw" | "siege" | "undecided"} Value */
/** @typedef {{winner: Side | null, reason: string}} Outcome */
/** @typedef {{rules: string, start: string | null, moves: string[]}} Line */
/** @typedef {{code: string, message: string, details: Record<string, string | number>}} Cause */

/**
 * @typedef {object} Snapshot
 * @property {string} fen
 * @property {Side} turn
 * @property {number} in_hand
 * @property {number} captured
 * @property {number} captures_to_win
 * @property {string[]} legal
 * @property {Record<string, string>} jumps
 * @property {string[]} banned
 * @property {string[]} blocked
 * @property {string | null} last_move
 * @property {Outcome | null} outcome
 */

/** @typedef {{fen: string} & Partial<Snapshot>} Scene What a board needs at the least. */

/**
 * A drawing on the board. A `move` with `text` is a small label; without, an arrow or a ring.
 * @typedef {object} Shape
 * @property {string} [move]
 * @property {string} [text]
 * @property {string} [ring]
 * @property {string} [cross]
 * @property {string[]} [zone]
 * @property {string} [tone] good, bad, info, warn, poor or plain
 */

export {};
