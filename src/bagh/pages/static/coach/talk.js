// Ask the coach, and turn its drawings into shapes for the board.
import { get, post } from "../core/api.js";
import { language } from "../core/i18n.js";

/** @typedef {import("../core/types.js").Shape} Shape */
/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {import("../core/types.js").Value} Value */
/** @typedef {{line: import("../core/types.js").Line, state: import("../core/types.js").Snapshot}} Stage */
/** @typedef {{move: string, exact?: boolean, steps: {kind: string, text: string, drawing: Drawing}[]}} Hint */

/**
 * @typedef {object} Drawing
 * @property {string} position
 * @property {{point: string, tone: string}[]} points
 * @property {{from: string, to: string, tone: string}[]} arrows
 * @property {{points: string[], tone: string}[]} regions
 */

/**
 * @typedef {object} Note
 * @property {"mistake" | "count" | "needless-goat" | "proved-win" | "time" | "quick-win" | "ban"} kind
 * @property {"inaccuracy" | "mistake" | "blunder" | null} grade
 * @property {string} mark
 * @property {string} move
 * @property {string} summary
 * @property {string} sentence
 * @property {string[]} better
 * @property {string[]} refutation
 * @property {string[]} positions
 * @property {string[]} better_line What a better move leads to, where the sentence is about that.
 * @property {string[]} better_positions
 * @property {Drawing | null} drawing
 * @property {boolean} exact
 */

/**
 * @typedef {object} ReviewedMove
 * @property {number} ply
 * @property {string} move
 * @property {Side} side
 * @property {boolean} exact If not, the values may be null.
 * @property {Value | null} after
 * @property {number | null} within
 * @property {number} choices
 * @property {number | null} safe
 * @property {number | null} forced_captures
 * @property {number | null} room
 * @property {Note | null} note
 */

/**
 * @typedef {object} Review
 * @property {string} rules
 * @property {Value | null} value
 * @property {number | null} forced_captures
 * @property {string} summary
 * @property {string | null} verdict
 * @property {Record<Side, number[]>} mistakes Their plies.
 * @property {Record<Side, {choices: number, clean: number}>} accuracy
 * @property {ReviewedMove[]} moves
 */

/**
 * @typedef {object} GameReview
 * @property {Review} review
 * @property {string[]} positions
 * @property {Record<string, string>} written
 * @property {number} captures_to_win
 * @property {Record<string, string[]>} blocked
 * @property {import("../core/types.js").Outcome | null} outcome
 * @property {Record<string, number | null>} costliest Its ply, by side and for "both".
 * @property {boolean} own Whether the reader played one side, whose mistakes are then kept.
 * @property {number} kept
 */

/** @type {Record<string, string>} */
const TONES = { move: "info", threat: "bad", safe: "good", note: "warn" };

/** @type {(path: string, query?: Record<string, string | null>) => Promise<any>} */
export const read = (path, query) => get(`/coach${path}`, { ...query, lang: language() });

/** @type {(path: string, body: unknown) => Promise<any>} */
export const ask = (path, body) => post(`/coach${path}?lang=${language()}`, body);

/**
 * @param {Drawing | null | undefined} drawing
 * @returns {Shape[]}
 */
export function shapesOf(drawing) {
  if (!drawing) return [];
  return [
    ...drawing.regions.map(({ points, tone }) => ({
      zone: points,
      tone: TONES[tone],
    })),
    ...drawing.points.map(({ point, tone }) => ({
      ring: point,
      tone: TONES[tone],
    })),
    ...drawing.arrows.map(({ from, to, tone }) => ({
      move: from + to,
      tone: TONES[tone],
    })),
  ];
}

/**
 * Whether a shape only repeats the last move, which the board marks by itself.
 * @param {Shape} shape
 * @param {string} move
 */
export function isMove(shape, move) {
  return shape.tone === TONES.move && (shape.move ?? shape.ring) === move;
}
