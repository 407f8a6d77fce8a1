// The brass plate with its pieces and a button on each point. The board and the editor use it.
import { fill, h, s } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { holdFocus } from "../core/input.js";
import { claimDrags } from "./drag.js";
import { Pieces } from "./pieces.js";
import { centre, GAP, pointAt, POINTS, put, SIZE } from "./points.js";
import { drawShapes } from "./shapes.js";

/** @type {Record<string, [number, number, boolean]>} Right, down, and whether to the edge. */
const KEYS = {
  ArrowLeft: [-1, 0, false],
  ArrowRight: [1, 0, false],
  ArrowUp: [0, -1, false],
  ArrowDown: [0, 1, false],
  Home: [-1, 0, true],
  End: [1, 0, true],
  PageUp: [0, -1, true],
  PageDown: [0, 1, true],
};

/** @type {(from: string, right: number, down: number, toEdge: boolean) => string} */
function walk(from, right, down, toEdge) {
  const { x, y } = centre(from);
  const next = pointAt({ x: x + right * GAP, y: y + down * GAP });
  return next && toEdge ? walk(next, right, down, toEdge) : (next ?? from);
}

function layer() {
  return s("svg", { class: "board-layer", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true });
}

export class Surface {
  pieces = new Pieces();
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** For marks that lie under the pieces. */
  marks = layer();
  #zones = layer();
  #shapes = layer();
  #focused = "c3";

  /**
   * @param {(point: string) => void} onClick
   * @param {(point: string, press: PointerEvent) => void} onPress
   */
  constructor(onClick, onPress) {
    for (const point of POINTS) {
      const button = h("button", {
        type: "button",
        class: "point",
        "data-point": point,
        tabindex: point === this.#focused ? 0 : -1,
        onclick: () => onClick(point),
        onfocus: () => this.#noteFocus(point),
        onpointerdown: (/** @type {PointerEvent} */ press) => press.button || onPress(point, press),
      });
      put(button, centre(point));
      this.buttons.set(point, button);
    }
    this.element = h(
      "div",
      {
        class: "board",
        role: "group",
        "aria-label": t("board.label"),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#walk(event),
        onmousedown: keepKeysForPage,
      },
      this.marks,
      this.#zones,
      this.pieces.element,
      [...this.buttons.values()],
      this.#shapes,
    );
    this.element.style.setProperty("--gap", String(GAP / SIZE));
    claimDrags(this.element);
  }

  /** @param {import("../core/types.js").Shape[]} shapes */
  setShapes(shapes) {
    fill(this.#zones, drawShapes(shapes.filter((shape) => shape.zone)));
    fill(this.#shapes, drawShapes(shapes.filter((shape) => !shape.zone)));
  }

  /** @param {string} point */
  #noteFocus(point) {
    this.#focused = point;
    for (const [each, button] of this.buttons) button.tabIndex = each === point ? 0 : -1;
  }

  /**
   * Arrows move the focus, and so does typing a file's letter or a rank's digit.
   * @param {KeyboardEvent} event
   */
  #walk(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, from] = [event.key.toLowerCase(), this.#focused];
    const next = KEYS[event.key]
      ? walk(from, ...KEYS[event.key])
      : [key + from[1], from[0] + key].find((name) => this.buttons.has(name));
    if (!next) return;
    event.preventDefault();
    this.buttons.get(next)?.focus();
  }
}

/**
 * A click leaves the focus beside its button, so that space and the arrows still act on the page.
 * @param {MouseEvent} event
 */
export function keepKeysForPage(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  const holder = button && button.closest(".board-frame, .side-panel");
  if (!(holder instanceof HTMLElement)) return;
  event.preventDefault();
  holdFocus(holder);
}
