// The board. It holds no rules: it is told the position and the legal moves, and reports a move.
import { fill, h, s } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce, clearToast } from "../core/notice.js";
import { moveText } from "../core/words.js";
import { claimDrags, followDrag } from "./drag.js";
import { centre, countsOf, piecesOf, splitMove } from "./points.js";
import { playSound } from "./sounds.js";
import { Surface } from "./surface.js";
import { showTally } from "./tally.js";

/** @typedef {import("../core/types.js").Scene} Scene */
/** @typedef {import("../core/types.js").Side} Side */

export class Board {
  #surface = new Surface(
    (point) => this.#click(point),
    (point, press) => this.#press(point, press),
  );
  #tally = h("div", {
    class: "tally",
    onpointerdown: (/** @type {PointerEvent} */ press) => this.#pressHand(press),
  });
  /** @type {Scene} */
  #scene = { fen: "" };
  /** @type {Map<string, Side>} */
  #pieces = new Map();
  /** @type {string | null} */
  #selected = null;
  #movable = false;
  /** @type {{move: string} | null} A move that is reported and not yet answered. */
  #pending = null;
  #onMove;
  #onRefused;

  /**
   * @param {object} [options]
   * @param {(move: string) => unknown} [options.onMove] Gets a legal move. If it returns a
   *   promise, the board takes no other move until that settles or `show` is called.
   * @param {(move: string) => unknown} [options.onRefused] Gets any other move that is tried.
   * @param {boolean} [options.tally]
   */
  constructor({ onMove, onRefused, tally = true } = {}) {
    this.#onMove = onMove;
    this.#onRefused = onRefused;
    this.element = h("div", { class: "board-frame" }, this.#surface.element, tally && this.#tally);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    claimDrags(this.#tally);
  }

  /**
   * @param {Scene} scene
   * @param {{movable?: boolean, quiet?: boolean}} [options] Quiet: no sound, no announcement.
   */
  show(scene, { movable = false, quiet = false } = {}) {
    const before = this.#scene;
    if (scene.fen !== before.fen) this.setShapes([]);
    if (scene.fen !== before.fen || !movable) this.#selected = null;
    this.#scene = scene;
    this.#pieces = piecesOf(scene.fen);
    this.#movable = movable;
    this.#pending = null;
    showTally(this.#tally, scene);
    this.#draw();
    if (!quiet && before.fen && scene.fen !== before.fen) this.#tell(before, scene);
  }

  /** Take no move until the next `show`. */
  freeze() {
    this.show(this.#scene, { quiet: true });
  }

  /** @param {import("../core/types.js").Shape[]} shapes */
  setShapes(shapes) {
    this.#surface.setShapes(shapes);
  }

  /** Put the keyboard's focus on the board. */
  focus() {
    const current = [...this.#surface.buttons.values()].find((button) => button.tabIndex === 0);
    current?.focus({ preventScroll: true });
  }

  get #active() {
    return this.#movable && !this.#pending;
  }

  get #placing() {
    return this.#scene.legal?.[0]?.length === 2;
  }

  /** @param {string} point */
  #isOwn(point) {
    return this.#pieces.get(point) === countsOf(this.#scene.fen).turn;
  }

  /**
   * @param {Scene} before
   * @param {Scene} after
   */
  #tell(before, after) {
    if (!after.last_move) return;
    const captured = countsOf(after.fen).captured > countsOf(before.fen).captured;
    playSound(after.outcome ? "end" : captured ? "capture" : "move");
    announce(moveText(before, after));
  }

  /** @param {string | null} point */
  #select(point) {
    this.#selected = point;
    this.#draw();
  }

  /** @param {string} point */
  #click(point) {
    if (!this.#active) return;
    if (this.#placing || !this.#isOwn(point)) {
      this.#try((this.#selected ?? "") + point);
    } else if (point === this.#selected) {
      this.#select(null);
    } else {
      this.#select(point);
      const moves = (this.#scene.legal ?? []).filter((move) => move.startsWith(point));
      const targets = moves.map((move) => splitMove(move).target).join(", ");
      announce(t(targets ? "board.selected" : "board.stuck", { point, targets }));
    }
  }

  /**
   * @param {string} point
   * @param {PointerEvent} press
   */
  #press(point, press) {
    if (!this.#active || !this.#isOwn(point)) return;
    const { fen } = this.#scene;
    const lift = () => {
      if (!this.#placing) this.#select(point);
      return this.#surface.pieces.at(point);
    };
    followDrag(press, this.#surface.element, lift, (target) => {
      if (!target || target === point || fen !== this.#scene.fen) return this.#draw();
      this.#try(point + target);
    });
  }

  /** @param {PointerEvent} press */
  #pressHand(press) {
    const inHand = press.target instanceof Element && press.target.closest(".in-hand");
    if (!inHand || press.button || !this.#active || !this.#placing) return;
    const lift = () => this.#surface.pieces.add("goats", centre("a1"));
    followDrag(press, this.#surface.element, lift, (target, piece) => {
      piece.remove();
      if (target) this.#try(target);
    });
  }

  /** @param {string} move */
  #try(move) {
    const legal = this.#active && Boolean(this.#scene.legal?.includes(move));
    const pending = (this.#pending = legal ? { move } : this.#pending);
    this.#select(null);
    if (!legal) return void this.#onRefused?.(move);
    clearToast();
    Promise.resolve(this.#onMove?.(move)).finally(() => {
      if (this.#pending !== pending) return;
      this.#pending = null;
      this.#draw();
    });
  }

  #draw() {
    const { fen, blocked = [] } = this.#scene;
    const { element, pieces, buttons } = this.#surface;
    element.dataset.fen = fen;
    element.dataset.movable = this.element.dataset.movable = String(this.#active);
    element.classList.toggle("placing", this.#active && this.#placing);
    // The piece of an unanswered move stands, faded, where it was put.
    const sent = this.#pending && splitMove(this.#pending.move);
    const standing = new Map(this.#pieces);
    if (sent) standing.set(sent.target, countsOf(fen).turn).delete(sent.origin ?? "");
    pieces.show(standing, blocked);
    for (const [point, button] of buttons) {
      const traits = this.#traits(point);
      const own = this.#active && this.#isOwn(point);
      button.className = ["point", own ? "own" : "", ...traits].join(" ");
      pieces.at(point)?.classList.toggle("lifted", point === this.#selected);
      pieces.at(point)?.classList.toggle("pending", point === sent?.target);
      const spoken = traits.filter((trait) => !(this.#placing && trait === "target"));
      const words = [this.#pieces.get(point) ?? "empty", ...spoken].map((word) =>
        t(`point.${word}`),
      );
      button.setAttribute("aria-label", [point, ...words].join(", "));
    }
    this.#drawMarks();
  }

  /** @param {string} point */
  #traits(point) {
    const { legal = [], banned = [], blocked = [], jumps = {} } = this.#scene;
    const move = (this.#selected ?? "") + point;
    const traits = {
      blocked: blocked.includes(point),
      selected: point === this.#selected,
      target: this.#active && legal.includes(move),
      jump: move in jumps,
      prey: Object.entries(jumps).some(
        ([jump, at]) => at === point && jump.slice(0, 2) === this.#selected,
      ),
      banned: banned.includes(move),
    };
    return Object.entries(traits).flatMap(([name, holds]) => (holds ? name : []));
  }

  /** The last move, and a barrier on the line of each banned step. */
  #drawMarks() {
    const { last_move: last, banned = [] } = this.#scene;
    const ends = last ? [...new Set([last.slice(0, 2), last.slice(-2)])].map(centre) : [];
    const barriers = banned.map((move) => {
      const [from, to] = [centre(move.slice(0, 2)), centre(move.slice(-2))];
      const at = `translate(${from.x + (to.x - from.x) * 0.58} ${from.y + (to.y - from.y) * 0.58})`;
      const sign = [s("circle", { r: 14 }), s("path", { d: "M-7 0h14" })];
      return s("g", { class: "barrier", transform: at }, sign);
    });
    fill(
      this.#surface.marks,
      ends.length > 1 &&
        s("path", { class: "trail", d: `M${ends.map(({ x, y }) => `${x} ${y}`).join("L")}` }),
      ends.map(({ x, y }, n) =>
        s("circle", { class: "last", cx: x, cy: y, r: n < ends.length - 1 ? 17 : 52 }),
      ),
      barriers,
    );
  }
}
