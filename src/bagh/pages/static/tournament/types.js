// A tournament as the server describes it. OpenAPI is the reference.

/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {{id: number, name: string, status: string, wooden: boolean}} Player */

/**
 * @typedef {{board: number, players: string[], player_ids: number[], games: string[],
 *   goats: import("../game/types.js").Goats[], scores: number[] | null, entered: boolean,
 *   forfeit: boolean}} Pairing
 */

/** @typedef {{number: number, finished: boolean, pairings: Pairing[]}} Round */

/**
 * @typedef {{rank: number, player: number, name: string, points: number, opponents_points: number,
 *   beaten_points: number, withdrawn: boolean}} Standing
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} link
 * @property {string} rules
 * @property {import("../online/types.js").Control | null} control
 * @property {boolean} duels
 * @property {number} planned_rounds
 * @property {boolean} all_play_all
 * @property {"open" | "playing" | "over"} status
 * @property {number} revision
 * @property {boolean} organiser
 * @property {number | null} you
 * @property {Player[]} players
 * @property {Standing[]} standings
 * @property {Round[]} rounds
 */

/**
 * @typedef {{board: number, game: string, duel: number, position: string, plies: number,
 *   clock: import("../online/types.js").Clocks | null, absent: Side[]}} LiveBoard
 */

export {};
