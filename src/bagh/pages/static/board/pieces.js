// The pieces on the board. Told a new position, they slide, appear and vanish to match it.
import { h, lessMotion } from "../core/dom.js";
import { centre, put } from "./points.js";

/** @typedef {import("../core/types.js").Side} Side */

export class Pieces {
  element = h("div", { class: "board-pieces", "aria-hidden": true });
  /** @type {Map<string, HTMLElement>} */
  #at = new Map();

  /** @param {string} point */
  at(point) {
    return this.#at.get(point);
  }

  /**
   * @param {Side} side
   * @param {{x: number, y: number}} place
   */
  add(side, place) {
    const piece = h("div", { class: "piece", "data-side": side });
    put(piece, place);
    this.element.append(piece);
    return piece;
  }

  /**
   * @param {Map<string, Side>} pieces
   * @param {string[]} blocked
   */
  show(pieces, blocked) {
    const animated = this.#at.size > 0 && !lessMotion();
    const spare = [...this.#at].filter(
      ([point, piece]) => pieces.get(point) !== piece.dataset.side,
    );
    for (const [point] of spare) this.#at.delete(point);
    const unused = new Set(spare.map(([, piece]) => piece));
    for (const [point, side] of pieces) {
      let piece = this.#at.get(point) ?? [...unused].find((each) => each.dataset.side === side);
      if (!piece) {
        piece = this.add(side, centre(point));
        if (animated) piece.classList.add("arriving");
      }
      unused.delete(piece);
      this.#at.set(point, piece);
      put(piece, centre(point));
      piece.classList.toggle("blocked", blocked.includes(point));
    }
    for (const piece of unused) {
      piece.classList.add("leaving");
      if (animated) setTimeout(() => piece.remove(), 600);
      else piece.remove();
    }
  }
}
