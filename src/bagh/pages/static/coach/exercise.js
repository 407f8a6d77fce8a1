// Play out a puzzle or a lesson's step. The server judges each move and gives the reply.
import { Board } from "../board/board.js";
import { h, pause, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { explainRefusal, showError } from "../core/notice.js";
import { button, enable } from "../ui/controls.js";
import { LOOK, Speech } from "./parts.js";
import { ask, isMove, shapesOf } from "./talk.js";

/** @typedef {import("./talk.js").Stage} Stage */
/** @typedef {"wrong" | "hint" | "solution"} Help */

/**
 * @typedef {object} Judgement
 * @property {"open" | "solved" | "aside" | "wrong"} result
 * @property {import("../core/types.js").Snapshot} played
 * @property {Stage} now
 * @property {{sentence: string, drawing: import("./talk.js").Drawing} | null} finding
 * @property {string | null} why_not
 */

/** How long a move stays alone on the board where a drawing is to be taken in. */
const STUDY = 1800;

export class Exercise {
  board = new Board({
    onMove: (move) => this.#act(() => this.#play(move)),
    onRefused: (move) => explainRefusal(this.#stage.line, move),
  });
  speech = new Speech();
  #hintButton = button(t("exercise.hint"), () => this.#act(() => this.#nextHint()), {
    icon: "bulb",
  });
  #showButton = button(t("exercise.solution"), () => this.#act(() => this.#showSolution()), {
    icon: "play",
  });
  #againButton = button(t("exercise.again"), () => this.#busy || this.#restart(), {
    icon: "repeat",
  });
  controls = h("div", { class: "toolbar" }, this.#hintButton, this.#showButton, this.#againButton);
  /** @type {string[]} The learner's right moves so far. */
  #moves = [];
  /** @type {import("./talk.js").Hint | null} */
  #hint = null;
  #hintStep = -1;
  #busy = false;
  #solved = false;
  /** Whether the Solution button has played any of the moves. */
  #shown = false;
  #stage;
  #options;

  /**
   * @param {object} options
   * @param {string} options.id
   * @param {Stage} options.start
   * @param {AbortSignal} options.signal
   * @param {(help: Help) => unknown} [options.onHelp]
   * @param {(end: Stage, shown: boolean) => unknown} options.onSolved
   */
  constructor(options) {
    this.#options = options;
    this.#stage = options.start;
    this.#restart();
  }

  #restart() {
    this.#moves = [];
    this.#solved = this.#shown = false;
    this.speech.clear();
    this.#standAt(this.#options.start, true);
  }

  /**
   * @param {Stage} stage
   * @param {boolean} quiet
   */
  #standAt(stage, quiet) {
    if (stage !== this.#stage) [this.#hint, this.#hintStep] = [null, -1];
    this.#stage = stage;
    this.board.show(stage.state, { movable: !this.#solved, quiet });
    enable(this.#hintButton, !this.#solved);
    enable(this.#showButton, !this.#solved);
    enable(this.#againButton, this.#moves.length);
  }

  /**
   * One thing at a time. After an error the board is as it was.
   * @param {() => Promise<unknown>} action
   */
  async #act(action) {
    if (this.#busy) return;
    this.#busy = true;
    this.board.show(this.#stage.state, { quiet: true });
    let failure;
    try {
      await action();
    } catch (error) {
      failure = error;
    }
    this.#busy = false;
    if (this.#options.signal.aborted) return;
    if (failure) showError(failure);
    this.#standAt(this.#stage, true);
  }

  async #look(time = LOOK) {
    await pause(time);
    this.#options.signal.throwIfAborted();
  }

  /**
   * @param {string} move
   * @param {boolean} [shown] Whether the coach plays it, and not the learner.
   */
  async #play(move, shown = false) {
    const moves = [...this.#moves, move];
    /** @type {Judgement} */
    const judged = await ask(`/exercises/${this.#options.id}/attempt`, {
      moves,
      shown: shown || this.#shown,
    });
    this.#shown ||= shown;
    const { result, played, now, finding } = judged;
    this.board.show(played);
    if (result === "wrong" || result === "aside") {
      const wrong = result === "wrong";
      if (wrong) this.board.setShapes([{ cross: move.slice(-2), tone: "bad" }]);
      this.speech.say(
        wrong ? "bad" : "info",
        t(`exercise.${result}`),
        judged.why_not,
        t("exercise.try-again"),
      );
      reveal(this.speech.element, this.controls);
      this.#options.onHelp?.("wrong");
      await this.#look();
      return;
    }
    const shapes = shapesOf(finding?.drawing).filter((shape) => !isMove(shape, move));
    this.board.setShapes(shapes);
    this.speech.say(
      shown ? "info" : "good",
      t(shown ? "exercise.solution" : `exercise.${result}`),
      finding?.sentence,
    );
    reveal(this.speech.element, this.controls);
    if (now.state.fen !== played.fen) await this.#look(shapes.length ? STUDY : LOOK);
    this.#moves = moves;
    this.#solved = result === "solved";
    [this.#stage, this.#hint, this.#hintStep] = [now, null, -1];
    this.board.show(now.state);
    if (this.#solved) await this.#options.onSolved(now, this.#shown);
  }

  /** @param {Help} help It counts only once it has arrived. */
  async #fetchHint(help) {
    const path = `/exercises/${this.#options.id}/hint`;
    /** @type {import("./talk.js").Hint} */
    const hint = (this.#hint ??= await ask(path, { moves: this.#moves }));
    this.#options.onHelp?.(help);
    return hint;
  }

  async #nextHint() {
    const hint = await this.#fetchHint("hint");
    this.#hintStep = Math.min(this.#hintStep + 1, hint.steps.length - 1);
    this.speech.sayHint(hint, this.#hintStep);
    this.board.setShapes(shapesOf(hint.steps[this.#hintStep].drawing));
    reveal(this.speech.element, this.controls);
  }

  async #showSolution() {
    while (!this.#solved) {
      await this.#play((await this.#fetchHint("solution")).move, true);
      if (!this.#solved) await this.#look();
    }
  }
}
