// Arrows, rings, crosses, zones and labels, in the board's own coordinates.
import { s } from "../core/dom.js";
import { centre, GAP, splitMove } from "./points.js";

/** @typedef {import("../core/types.js").Shape} Shape */

/** @type {Record<string, string>} The board is brass in both themes, so these never change. */
const TONES = {
  good: "#0b6b36",
  bad: "#b3161c",
  info: "#1450b8",
  warn: "#7a3cb0",
  poor: "#a34a00",
  plain: "#43392c",
};
const HALO = "#fffaf0";

/**
 * A line with a pale edge, which shows on brass and on pieces alike.
 * @param {string} d
 * @param {string} colour
 */
function haloed(d, colour) {
  const line = { d, fill: "none", "stroke-linecap": "round" };
  return [
    s("path", { ...line, stroke: HALO, "stroke-width": 11, opacity: 0.85 }),
    s("path", { ...line, stroke: colour, "stroke-width": 7 }),
  ];
}

/** @type {(point: string, colour: string) => SVGElement[]} */
function ring(point, colour) {
  const { x, y } = centre(point);
  return haloed(`M${x - 46} ${y}a46 46 0 1 0 92 0a46 46 0 1 0-92 0`, colour);
}

/** @type {(point: string, colour: string) => SVGElement[]} */
function cross(point, colour) {
  const { x, y } = centre(point);
  return haloed(`M${x - 24} ${y - 24}l48 48m0-48l-48 48`, colour);
}

/** @type {(origin: string, target: string, colour: string) => SVGElement} */
function arrow(origin, target, colour) {
  const [from, to] = [centre(origin), centre(target)];
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 4;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return s("path", {
    d: `M34-7H${tip - 34}V-22L${tip} 0L${tip - 34} 22V7H34a7 7 0 0 1 0-14z`,
    transform: `translate(${from.x} ${from.y}) rotate(${angle})`,
    class: "arrow",
    fill: colour,
    stroke: HALO,
    "stroke-width": 2.5,
    "stroke-linejoin": "round",
    opacity: 0.92,
  });
}

/** @type {(points: string[], colour: string) => SVGElement} */
function zone(points, colour) {
  const tiles = points
    .map(centre)
    .map(({ x, y }) =>
      s("rect", { x: x - GAP / 2, y: y - GAP / 2, width: GAP, height: GAP, rx: 22, fill: colour }),
    );
  return s("g", { opacity: 0.36 }, tiles);
}

/**
 * A step's label sits on its line, just short of the target, so that no two overlap.
 * @type {(move: string, text: string, colour: string) => SVGElement}
 */
function label(move, text, colour) {
  const { origin, target } = splitMove(move);
  const to = centre(target);
  const from = origin ? centre(origin) : to;
  const [x, y] = [to.x + 39 * Math.sign(from.x - to.x), to.y + 39 * Math.sign(from.y - to.y)];
  const height = origin ? 30 : 42;
  const size = origin && text.length > 3 ? 16 : height * 0.64;
  const width = Math.max(height, text.length * size * 0.62 + 10);
  const box = { x: -width / 2, y: -height / 2, width, height, rx: height / 2 };
  const font = { "font-size": size, "font-weight": 700, "text-anchor": "middle" };
  return s(
    "g",
    { transform: `translate(${x} ${y})`, class: "label", "data-move": move },
    s("rect", { ...box, fill: colour, stroke: HALO, "stroke-width": 2 }),
    s("text", { ...font, y: size * 0.35, fill: "#fff" }, text),
  );
}

/**
 * @param {Shape[]} shapes
 * @returns {SVGElement[]}
 */
export function drawShapes(shapes) {
  return shapes.flatMap((shape) => {
    const colour = TONES[shape.tone ?? "info"] ?? TONES.info;
    if (shape.zone) return zone(shape.zone, colour);
    if (shape.ring) return ring(shape.ring, colour);
    if (shape.cross) return cross(shape.cross, colour);
    if (!shape.move) return [];
    if (shape.text) return label(shape.move, shape.text, colour);
    const { origin, target } = splitMove(shape.move);
    return origin ? arrow(origin, target, colour) : ring(target, colour);
  });
}
