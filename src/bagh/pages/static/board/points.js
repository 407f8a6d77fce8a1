// Where the points are drawn, and which pieces a FEN puts on them.

/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {{x: number, y: number}} Place In the units of SIZE. */

/** The side of the board, the first point's offset and the gap between points, as in board.svg. */
export const SIZE = 600;
const MARGIN = 80;
export const GAP = 110;
const FILES = "abcde";

/** In reading order, from a5 to e1. */
export const POINTS = [..."54321"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {string} point */
export function centre(point) {
  const index = POINTS.indexOf(point);
  return { x: MARGIN + GAP * (index % 5), y: MARGIN + GAP * Math.floor(index / 5) };
}

/** The point whose square holds a place, if there is one. @param {Place} place */
export function pointAt({ x, y }) {
  const isNear = (/** @type {Place} */ middle) =>
    Math.max(Math.abs(middle.x - x), Math.abs(middle.y - y)) <= GAP / 2;
  return POINTS.find((point) => isNear(centre(point)));
}

/**
 * Centre an element of the board on a place.
 * @param {HTMLElement} element
 * @param {Place} place
 */
export function put(element, { x, y }) {
  element.style.setProperty("--x", String(x / SIZE));
  element.style.setProperty("--y", String(y / SIZE));
}

/** @param {string} move Such as c1, a1b2 or a1xc1. */
export function splitMove(move) {
  return { origin: move.length > 2 ? move.slice(0, 2) : null, target: move.slice(-2) };
}

/**
 * @param {string} fen
 * @returns {Map<string, Side>}
 */
export function piecesOf(fen) {
  const rows = fen.split(" ")[0].replaceAll("/", "");
  const letters = rows.replace(/\d/g, (run) => ".".repeat(Number(run)));
  const pieces = new Map();
  POINTS.forEach((point, index) => {
    if (letters[index] !== ".") pieces.set(point, letters[index] === "T" ? "tigers" : "goats");
  });
  return pieces;
}

/**
 * @param {string} fen
 * @returns {{turn: Side, inHand: number, captured: number}}
 */
export function countsOf(fen) {
  const [, side, inHand, captured] = fen.split(" ");
  return { turn: side === "t" ? "tigers" : "goats", inHand: +inHand, captured: +captured };
}

/**
 * @param {Map<string, Side>} pieces
 * @param {{turn: Side, inHand: number, captured: number}} counts
 */
export function writeFen(pieces, { turn, inHand, captured }) {
  const letters = POINTS.map((point) => pieces.get(point)?.[0].toUpperCase() ?? ".").join("");
  const rows = letters.replace(/.{5}(?!$)/g, "$&/").replace(/\.+/g, (run) => String(run.length));
  return `${rows} ${turn[0]} ${inHand} ${captured}`;
}
