// Go through moves of a game that have a note, and look for a better one in each.
import { post } from "../core/api.js";
import { fill, h, pause, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { lineOf } from "../core/line.js";
import { explainRefusal } from "../core/notice.js";
import { button } from "../ui/controls.js";
import { kindText } from "./note.js";
import { LOOK, Speech } from "./parts.js";
import { ask, isMove, shapesOf } from "./talk.js";

/** @typedef {import("./talk.js").ReviewedMove} ReviewedMove */
/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {{right: boolean, sentence: string, cost: string | null, drawing: import("./talk.js").Drawing | null, state: Snapshot}} JudgedTry */
/** @typedef {{moves: ReviewedMove[], at: number, line: import("../core/types.js").Line, state: Snapshot}} Task */

export class Retry {
  #title = h("h2");
  #text = h("p");
  #speech = new Speech();
  #buttons = h("div", { class: "row coach-controls" });
  element = h(
    "section",
    { class: "card stack tight retry" },
    this.#title,
    this.#text,
    this.#speech.element,
    this.#buttons,
  );
  /** @type {Task | null} */
  #task = null;
  #game;

  /**
   * @param {object} game
   * @param {import("../board/board.js").Board} game.board
   * @param {import("../core/types.js").Line} game.line
   * @param {Record<string, string>} game.written The notation of each move.
   * @param {() => unknown} game.onStart Puts `element` on the page.
   * @param {(ply: number) => unknown} game.onEnd
   */
  constructor(game) {
    this.#game = game;
  }

  get active() {
    return this.#task !== null;
  }

  /**
   * @param {ReviewedMove[]} moves
   * @param {number} at Which of them to try now.
   */
  async open(moves, at) {
    const { board, written, onStart } = this.#game;
    const { ply, side, move, note } = moves[at];
    const line = lineOf(this.#game.line, ply - 1);
    const task = (this.#task = { moves, at, line, state: await post("/position", line) });
    const counted = t("retry.title", { at: at + 1, count: moves.length });
    fill(this.#title, note?.grade ? counted : kindText(moves[at]));
    fill(this.#text, t(`retry.task.${side}`, { move: written[move] ?? move }));
    this.#speech.clear();
    this.#ask(task);
    const solution = button(t("exercise.solution"), () => this.#solve(), { icon: "bulb" });
    fill(this.#buttons, solution, this.#stop());
    onStart();
    reveal(this.element);
    board.focus();
  }

  /** @param {string} move */
  refuse(move) {
    if (this.#task) explainRefusal(this.#task.line, move);
  }

  /**
   * @param {string} move
   * @param {string} [title] Where the coach plays the move, and not the learner.
   */
  async play(move, title) {
    const task = this.#task;
    if (!task) return;
    const { board } = this.#game;
    const played = task.moves[task.at].move;
    /** @type {JudgedTry} */
    const judged = await ask("/retry", { ...task.line, played, move });
    const { right, sentence, cost, drawing, state } = judged;
    if (task !== this.#task) return;
    board.show(state);
    if (right) {
      const shapes = drawing?.position === state.fen ? shapesOf(drawing) : [];
      board.setShapes(shapes.filter((shape) => !isMove(shape, move)));
      const heading = title ?? t(cost ? "retry.costly" : "retry.right");
      this.#speech.say(title || cost ? "info" : "good", heading, sentence);
      return this.#offerNext(task);
    }
    board.setShapes([{ cross: move.slice(-2), tone: "bad" }]);
    this.#speech.say("bad", t("exercise.wrong"), sentence);
    reveal(this.#speech.element, this.#buttons);
    await pause(LOOK);
    if (task === this.#task) this.#ask(task);
  }

  /** @param {Task} task */
  #ask({ state, moves, at }) {
    this.#game.board.show(state, { movable: true, quiet: true });
    this.#game.board.setShapes([{ move: moves[at].move, tone: "bad" }]);
  }

  async #solve() {
    if (!this.#task) return;
    // A new task, so that a wrong move that is still on the board is not undone later.
    const task = (this.#task = { ...this.#task });
    this.#ask(task);
    const better = task.moves[task.at].note?.better ?? [];
    const moves = better.map((move) => this.#game.written[move] ?? move).join(", ");
    await this.play(better[0], t("retry.better", { moves }));
  }

  /** @param {Task} task */
  #offerNext({ moves, at }) {
    const look = { kind: "primary", icon: "next" };
    const next =
      at + 1 < moves.length &&
      button(t("review.next-mistake"), () => this.open(moves, at + 1), look);
    const stop = this.#stop();
    fill(this.#buttons, next, stop);
    (next || stop).focus({ preventScroll: true });
    reveal(this.#speech.element, this.#buttons);
  }

  #stop() {
    return button(t("retry.stop"), () => {
      const ply = this.#task?.moves[this.#task.at].ply ?? 0;
      this.#task = null;
      this.#game.onEnd(ply);
    });
  }
}
