// An online game as the server describes it. docs/online-protocol.md is the reference.

/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {{seconds: number, increment: number}} Control */
/** @typedef {{goats: number, tigers: number, running: Side | null}} Clocks */

/**
 * @typedef {object} Terms
 * @property {string} id
 * @property {string} rules
 * @property {Control | null} control
 * @property {Record<Side, string | null>} names
 * @property {number} duel
 * @property {string | null} tournament
 * @property {Side | null} seat
 * @property {"waiting" | "playing" | "over"} status
 * @property {import("../core/types.js").Outcome | null} outcome
 */

/**
 * @typedef {Terms & {
 *   n: number,
 *   link: string,
 *   open_seat: Side | null,
 *   listed: boolean,
 *   made_at: string | null,
 *   moves: string[],
 *   state: import("../core/types.js").Snapshot,
 *   clock: Clocks | null,
 *   pause: {cause: "outage" | "storage", side: Side, grace: number | null} | null,
 *   may_offer: Record<Side, string[]>,
 *   offers: Record<string, Side>,
 *   rematch: string | null,
 *   may_cancel: boolean,
 *   duel_state: {goats: import("../game/types.js").Goats[], next_game: string | null,
 *     score: number | null} | null,
 *   present: Side[],
 *   watchers: number,
 * }} OnlineGame
 */

/**
 * @typedef {Terms & {
 *   open_seat: Side,
 *   yours: boolean,
 *   present: boolean,
 * }} Challenge
 */

/** @typedef {{type: string, n: number, side?: Side, offer?: string}} GameEvent */

export {};
