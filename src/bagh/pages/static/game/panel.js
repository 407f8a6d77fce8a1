// A game on screen, local or online: the board, whose turn it is, and the moves to step through.
import { Board } from "../board/board.js";
import { countsOf } from "../board/points.js";
import { keepKeysForPage } from "../board/surface.js";
import { post } from "../core/api.js";
import { fill, h, reveal, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { lineOf } from "../core/line.js";
import { announce, explainRefusal, showError } from "../core/notice.js";
import { pieceIcon } from "../ui/icons.js";
import { note, stack } from "../ui/layout.js";
import { MoveList } from "../ui/movelist.js";
import { stepper } from "../ui/stepper.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * @typedef {object} GameView
 * @property {import("../core/types.js").Line} line
 * @property {import("../core/types.js").Snapshot} state
 * @property {string[]} notation
 * @property {string[]} [positions] Without these, the panel asks for them when it needs them.
 * @property {boolean} myTurn
 * @property {string[]} status A headline and a sentence. Empty hides the status.
 * @property {boolean} [urgent] Brings the status into view, also over an earlier position.
 */

export class GamePanel {
  board = new Board({
    onMove: (move) => this.#page.onMove(move).catch(showError),
    onRefused: (move) => this.#view && explainRefusal(this.#view.line, move),
  });
  status = h("div", { class: "turn" });
  /** @type {GameView | null} */
  #view = null;
  /** @type {number | null} The earlier ply that is on show, if any. */
  #earlier = null;
  /** @type {string[]} */
  #positions = [];
  /** What each part shows. An unchanged part is left alone, so that it keeps a drag or the focus. */
  #drawn = { board: "", status: "", cards: "" };
  #list = new MoveList({ onSelect: (ply) => this.goTo(ply) });
  #cards = stack();
  #note = h("p", { class: "muted small source" });
  #stepper;
  #page;

  /**
   * @param {object} page
   * @param {string} page.title
   * @param {string} page.terms The rules, and the clock if there is one.
   * @param {HTMLElement[]} page.tools
   * @param {Child} [page.top]
   * @param {Child} [page.aboveStatus]
   * @param {Child} [page.belowTools]
   * @param {Child} [page.belowMoves]
   * @param {Child} [page.footer]
   * @param {(move: string) => Promise<unknown>} page.onMove
   * @param {(ply: number) => unknown} [page.onPly] Told which ply is on the board.
   * @param {AbortSignal} page.signal
   */
  constructor(page) {
    this.#page = page;
    this.#stepper = stepper((step) => {
      this.goTo({ first: 0, previous: this.ply - 1, next: this.ply + 1, last: Infinity }[step]);
    }, page.signal);
    const terms = note(page.terms);
    const head = h("div", { class: "card-head" }, h("h1", null, page.title), terms, this.#note);
    const moves = [head, this.#list.element, this.#stepper.element];
    const toolbar = h("div", { class: "toolbar" }, page.tools);
    const panel = h(
      "div",
      { class: "side-panel", onmousedown: keepKeysForPage },
      page.top,
      this.#cards,
      h("div", { class: "card flush" }, page.aboveStatus, this.status, toolbar),
      page.belowTools,
      h("div", { class: "card flush" }, moves, page.belowMoves),
      page.footer,
    );
    this.element = h("div", { class: "game-layout play" }, this.board.element, panel);
  }

  /** How many moves are played on the board. */
  get ply() {
    return this.#earlier ?? this.#view?.notation.length ?? 0;
  }

  /** The position on the board. */
  get fen() {
    return this.#earlier === null ? (this.#view?.state.fen ?? "") : this.#positions[this.#earlier];
  }

  /** @param {GameView} view A move or an ending brings the board back to the present. */
  show(view) {
    const before = this.#view;
    if (String(view.notation) !== String(before?.notation)) this.#positions = view.positions ?? [];
    const gained = view.notation.length - (before?.notation.length ?? NaN);
    if (gained || view.state.outcome?.reason !== before?.state.outcome?.reason) {
      // The board describes a move by comparing it with what it showed last.
      if (before && this.#earlier !== null) this.board.show(before.state, { quiet: true });
      this.#earlier = null;
    }
    this.#view = view;
    this.#draw(view, gained !== 1);
  }

  /** @param {string} text A line under the terms. */
  showNote(text) {
    setText(this.#note, text);
  }

  /**
   * Put questions or the result at the top of the panel. The first part of the panel that is
   * marked `data-first` is brought into view, or else all of them.
   * @param {string} key They are built again only when this changes.
   * @param {() => Child} build
   * @returns {boolean} Whether they changed.
   */
  showCards(key, build) {
    if (!this.#changes("cards", key)) return false;
    const hadFocus = this.#cards.contains(document.activeElement);
    fill(this.#cards, build());
    if (hadFocus) this.board.focus();
    this.element.classList.toggle("with-cards", this.#cards.hasChildNodes());
    // The first cards come before the panel is in the page.
    queueMicrotask(() => reveal(this.element.querySelector("[data-first]") ?? this.#cards));
    return true;
  }

  /** @param {number} ply */
  async goTo(ply) {
    const view = this.#view;
    if (!view) return;
    const earlier = ply < view.notation.length ? Math.max(0, ply) : null;
    if (earlier === this.#earlier) return;
    if (earlier !== null && !this.#positions.length) {
      const answer = await post("/line", lineOf(view.line)).catch(showError);
      if (!answer || String(view.notation) !== String(this.#view?.notation)) return;
      this.#positions = answer.positions;
    }
    this.#earlier = earlier;
    this.#draw(this.#view ?? view, true);
    const move = view.notation[this.ply - 1];
    announce(move ? t("step.after", { move }) : t("step.first"));
  }

  /** @type {(part: "board" | "status" | "cards", key: string) => boolean} */
  #changes(part, key) {
    const changed = this.#drawn[part] !== key;
    this.#drawn[part] = key;
    return changed;
  }

  /** @type {(view: GameView, quiet: boolean) => void} */
  #draw({ line, state, notation, myTurn, status, urgent }, quiet) {
    const { ply } = this;
    const live = this.#earlier === null;
    const movable = live && myTurn;
    if (this.#changes("board", JSON.stringify([state, notation.length, ply, movable]))) {
      const { captures_to_win } = state;
      const past = { fen: this.#positions[ply], last_move: line.moves[ply - 1], captures_to_win };
      this.board.show(live ? state : past, { movable, quiet });
      const firstTurn = line.start ? countsOf(line.start).turn : "goats";
      this.#list.show(notation, { current: ply, firstTurn });
      this.#stepper.allow(ply > 0, !live);
      this.#page.onPly?.(ply);
    }
    const [headline, text] = live || urgent ? status : [t("play.looking"), t("play.looking-text")];
    this.status.hidden = !status.length;
    this.status.classList.toggle("mine", movable);
    if (!this.#changes("status", [state.turn, headline, text].join())) return;
    const words = [h("strong", null, headline), " ", h("span", { class: "muted small" }, text)];
    fill(this.status, pieceIcon(state.turn), h("p", null, words));
    if (urgent) reveal(this.status);
  }
}
