// Help during play: hints in three steps, and an optional warning before a mistake.
import { diagram } from "../board/diagram.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { Speech } from "./parts.js";
import { ask, shapesOf } from "./talk.js";

/**
 * @param {import("./talk.js").Note} note
 * @returns {Promise<boolean>} Whether to play the move all the same.
 */
function confirmMove({ summary, sentence, drawing }) {
  const picture = drawing && diagram(drawing.position, { shapes: shapesOf(drawing) });
  const why = h("div", { class: "stack tight coach-why" }, h("p", null, sentence), picture);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("warning.title"),
    h("p", null, summary),
    h("details", null, h("summary", null, t("warning.why")), why),
    h(
      "div",
      { class: "row coach-controls" },
      button(t("warning.play"), () => dialog.close("play")),
      button(t("warning.think"), () => dialog.close(), { kind: "primary" }),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "play"));
  });
}

export class PlayAids {
  #speech = new Speech();
  #warn = h("input", {
    type: "checkbox",
    checked: pref("warnings", false),
    onchange: () => setPref("warnings", this.#warn.checked),
  });
  element = h(
    "div",
    { class: "coach-aid" },
    this.#speech.element,
    h("label", { class: "check small" }, this.#warn, t("warning.option")),
  );
  /** @type {{line?: import("../core/types.js").Line, hint?: import("./talk.js").Hint, step: number}} */
  #turn = { step: -1 };
  #draw;

  /** @param {(shapes: import("../core/types.js").Shape[]) => void} draw Draws on the board. */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {import("../core/types.js").Line} line The game as it now stands. */
  follow(line) {
    if (JSON.stringify(line) === JSON.stringify(this.#turn.line)) return;
    this.#turn = { line, step: -1 };
    this.#speech.clear();
  }

  /** @param {string} move Is it to be played? A mistake may bring a warning first. */
  async allows(move) {
    if (!this.#warn.checked) return true;
    // A coach who cannot answer must not stop the game.
    const answer = await ask("/warning", { ...this.#turn.line, move }).catch(showError);
    return !answer?.note || confirmMove(answer.note);
  }

  /** Give the next step of the hint. */
  async hint() {
    const turn = this.#turn;
    /** @type {import("./talk.js").Hint} */
    const hint = (turn.hint ??= await ask("/hint", turn.line));
    if (turn !== this.#turn) return;
    turn.step = Math.min(turn.step + 1, hint.steps.length - 1);
    this.#speech.sayHint(hint, turn.step);
    this.#draw(shapesOf(hint.steps[turn.step].drawing));
  }
}
