// Drag a piece with a mouse, a pen or a finger. A press that hardly moves stays a click.
import { pointAt, put, SIZE } from "./points.js";

const SLACK_PIXELS = 7;

/**
 * Keep a dragging finger from the browser, which would take a quick drag for a fling, and the
 * next tap for stopping it. This must be in place before the touch begins.
 * @param {HTMLElement} origin Where drags begin.
 */
export function claimDrags(origin) {
  /** @param {TouchEvent} touch */
  function claim(touch) {
    if (touch.cancelable && document.querySelector(".dragged")) touch.preventDefault();
  }
  origin.addEventListener("touchmove", claim, { passive: false });
}

/**
 * Follow the pointer from a press until it is released.
 * @param {PointerEvent} press
 * @param {HTMLElement} board
 * @param {() => HTMLElement | undefined} lift Gives the piece, once the press becomes a drag.
 * @param {(point: string | null, piece: HTMLElement) => void} drop Null is off the points.
 */
export function followDrag(press, board, lift, drop) {
  const done = new AbortController();
  /** @type {HTMLElement | undefined} */
  let piece;

  /** @param {PointerEvent} event */
  function place({ clientX, clientY }) {
    const { left, top, width } = board.getBoundingClientRect();
    return { x: ((clientX - left) * SIZE) / width, y: ((clientY - top) * SIZE) / width };
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!piece && distance > SLACK_PIXELS) piece = lift();
    if (!piece) return;
    const { x, y } = place(event);
    /** @param {number} value */
    const inside = (value) => Math.max(40, Math.min(SIZE - 40, value));
    piece.classList.add("dragged");
    put(piece, { x: inside(x), y: inside(y) });
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press.pointerId) return;
    done.abort();
    if (!piece) return;
    // A drag that ends where it began is followed by a click, which would undo its selection.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    board.addEventListener("click", swallow, true);
    setTimeout(() => board.removeEventListener("click", swallow, true));
    const point = pointAt(place(event));
    piece.classList.remove("dragged");
    drop(event.type === "pointerup" ? (point ?? null) : null, piece);
  }

  addEventListener("pointermove", move, { signal: done.signal });
  addEventListener("pointerup", release, { signal: done.signal });
  addEventListener("pointercancel", release, { signal: done.signal });
}
