// Help during play: hints in three steps, and if asked for, the position's value and warnings.
import { verdictWords } from "../analysis/values.js";
import { diagram } from "../board/diagram.js";
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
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
function confirmMove({ summary, sentence, drawing, positions, better_line: instead, exact }) {
  // The pieces that a sentence names stand where it says in the position after the move.
  const drawn = instead.length ? null : drawing;
  const picture = diagram(drawn?.position ?? positions[0], { shapes: shapesOf(drawn) });
  const why = h("div", { class: "stack tight coach-why" }, h("p", null, sentence), picture);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("warning.title"),
    h("p", null, summary),
    exact === false && h("p", { class: "small muted" }, t("warning.limited")),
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

/** @typedef {import("./talk.js").Stage} Stage */

/** @type {(name: string, label: string, onChange?: () => unknown) => HTMLElement} */
function option(name, label, onChange) {
  const box = h("input", { type: "checkbox", checked: pref(name, false) });
  box.addEventListener("change", () => {
    setPref(name, box.checked);
    onChange?.();
  });
  return h("label", { class: "check small" }, box, label);
}

export class PlayAids {
  #speech = new Speech();
  #value = h("p", { class: "small position-value", role: "status" });
  #limited = h("p", { class: "small muted", role: "status", hidden: true }, t("warning.limited"));
  answer = this.#speech.element;
  element = h(
    "div",
    { class: "coach-aid" },
    this.answer,
    this.#value,
    option("warnings", t("warning.option"), () => (this.#limited.hidden = true)),
    this.#limited,
    option("values", t("play.show-value"), () => this.#showValue()),
  );
  /** @type {Stage & {hint?: import("./talk.js").Hint, step: number} | null} */
  #turn = null;
  #draw;
  #onHelp;

  /**
   * @param {(shapes: import("../core/types.js").Shape[]) => void} draw Draws on the board.
   * @param {() => unknown} [onHelp] Told of a hint, a warning that is heeded, and a value shown.
   */
  constructor(draw, onHelp = () => {}) {
    this.#draw = draw;
    this.#onHelp = onHelp;
  }

  /** @param {Stage | null} now What is on the board, if the person is to move in it. */
  follow(now) {
    if (JSON.stringify(now?.line) === JSON.stringify(this.#turn?.line)) return;
    this.#turn = now && { ...now, step: -1 };
    this.#speech.clear();
    this.#draw([]);
    this.#showValue();
  }

  async #showValue() {
    const turn = this.#turn;
    this.#value.hidden = !pref("values", false);
    fill(this.#value);
    if (!turn || this.#value.hidden) return;
    const analysis = await post("/analysis", turn.line).catch(showError);
    if (!analysis || turn !== this.#turn) return;
    this.#onHelp();
    const { headline, facts } = verdictWords(analysis, turn.state);
    const source = analysis.source === "search" && ` (${t("analysis.source-search")})`;
    fill(
      this.#value,
      h("strong", null, headline),
      source,
      facts.length > 0 && " · ",
      facts.join(" "),
    );
  }

  /** @param {string} move Is it to be played? A mistake may bring a warning first. */
  async allows(move) {
    if (!pref("warnings", false)) return true;
    // A coach who cannot answer must not stop the game.
    const answer = await ask("/warning", { ...this.#turn?.line, move }).catch(showError);
    this.#limited.hidden = answer?.exact !== false;
    if (!answer?.note || (await confirmMove(answer.note))) return true;
    await this.#onHelp();
    return false;
  }

  /** Give the next step of the hint. */
  async hint() {
    const turn = this.#turn;
    if (!turn) return;
    /** @type {import("./talk.js").Hint} */
    const hint = (turn.hint ??= await ask("/hint", turn.line));
    if (turn !== this.#turn) return;
    if (turn.step < 0) this.#onHelp();
    turn.step = Math.min(turn.step + 1, hint.steps.length - 1);
    this.#speech.sayHint(hint, turn.step);
    this.#draw(shapesOf(hint.steps[turn.step].drawing));
  }
}
