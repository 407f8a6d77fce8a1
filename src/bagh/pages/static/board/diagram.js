// A still picture of a position.
import { s } from "../core/dom.js";
import { assetUrl } from "../core/urls.js";
import { centre, piecesOf, SIZE } from "./points.js";
import { drawShapes } from "./shapes.js";

export const ART = {
  board: assetUrl("art/board.svg"),
  goats: assetUrl("art/goat.svg"),
  tigers: assetUrl("art/tiger.svg"),
};
const PIECE = 98;

/**
 * @param {string} fen
 * @param {{shapes?: import("../core/types.js").Shape[], label?: string}} [options]
 *   With no label, screen readers skip the picture.
 */
export function diagram(fen, { shapes = [], label } = {}) {
  const pieces = [...piecesOf(fen)].map(([point, side]) => {
    const { x, y } = centre(point);
    const box = { x: x - PIECE / 2, y: y - PIECE / 2, width: PIECE, height: PIECE };
    return s("image", { href: ART[side], ...box });
  });
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return s(
    "svg",
    { class: "diagram", viewBox: `0 0 ${SIZE} ${SIZE}`, ...role },
    s("image", { href: ART.board, width: SIZE, height: SIZE }),
    drawShapes(shapes.filter((shape) => shape.zone)),
    pieces,
    drawShapes(shapes.filter((shape) => !shape.zone)),
  );
}
