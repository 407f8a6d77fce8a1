// Ask what the board's position is worth, and show the answer in a card and on the board.
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { announce } from "../core/notice.js";
import { pref } from "../core/prefs.js";
import { button } from "../ui/controls.js";
import { explanation, moveGroups, rate, verdict, verdictWords } from "./values.js";

/** @typedef {import("./values.js").Analysis} Analysis */
/** @typedef {import("../coach/talk.js").Stage} Stage */

/** Values may be out of reach, or a search cut short. Each time, wait twice as long to ask again. */
const FIRST_RETRY_MS = 3000;

export class ValuesPanel {
  verdict = h("div", { class: "worth stack tight", "data-waiting": t("analysis.thinking") });
  #groups = h("div", { class: "groups stack tight", tabindex: -1 });
  element = h("div", { class: "card stack tight values" }, this.verdict, this.#groups);
  /** @type {import("./values.js").Rating[] | null} Null until the values have come. */
  ratings = null;
  /** @type {Stage | null} */
  #stage = null;
  /** @type {Map<string, Analysis>} By line, those that will not change. Back needs no request. */
  #exact = new Map();
  #asking = false;
  #retry = 0;
  #retries = 0;
  #announced = "";
  #page;

  /**
   * @param {object} page
   * @param {import("../board/board.js").Board} page.board
   * @param {(move: string) => unknown} page.play
   * @param {() => unknown} page.onValues
   * @param {AbortSignal} page.signal
   */
  constructor(page) {
    this.#page = page;
  }

  /** @param {Stage | null} stage Null while the board waits for its next position. */
  show(stage) {
    [this.#stage, this.#announced, this.#retries] = [stage, "", 0];
    return this.refresh();
  }

  /** One request at a time, so that holding an arrow key queues no work on the server. */
  async refresh() {
    clearTimeout(this.#retry);
    this.#setRatings(null);
    const known = this.#stage && this.#exact.get(lineQuery(this.#stage.line));
    if (known && this.#stage) return this.#draw(known, this.#stage.state);
    if (this.#asking) return;
    this.#asking = true;
    while (this.#stage && !this.ratings && !this.#page.signal.aborted) {
      const stage = this.#stage;
      const answer = await post("/analysis", stage.line).catch((error) => ({ error }));
      if (answer.source === "tables" && answer.complete)
        this.#exact.set(lineQuery(stage.line), answer);
      if (stage === this.#stage && !this.#page.signal.aborted) this.#draw(answer, stage.state);
    }
    this.#asking = false;
  }

  /** @param {import("./values.js").Rating[] | null} ratings */
  #setRatings(ratings) {
    this.ratings = ratings;
    for (const part of this.element.children) part.setAttribute("aria-busy", String(!ratings));
    this.point(null);
  }

  /**
   * @param {Analysis | {error: unknown}} answer
   * @param {import("../core/types.js").Snapshot} state
   */
  #draw(answer, state) {
    const hadFocus = Boolean(this.#groups.querySelector(":focus"));
    if ("error" in answer) {
      const retry = button(t("common.retry"), () => this.refresh());
      fill(this.verdict, h("p", null, errorText(answer.error)), retry);
      fill(this.#groups);
      this.#setRatings([]);
      return;
    }
    const ratings = rate(answer, state.turn);
    const play = (/** @type {string} */ move) => this.ratings && this.#page.play(move);
    const groups = moveGroups(ratings, state, { play, point: (rating) => this.point(rating) });
    fill(this.verdict, verdict(answer, state));
    fill(this.#groups, groups, explanation(answer, state));
    this.#setRatings(ratings);
    const { headline } = verdictWords(answer, state);
    if (headline !== this.#announced) announce((this.#announced = headline));
    if (answer.reason === "out-of-reach" || (!answer.reason && !answer.complete))
      this.#retry = setTimeout(() => this.refresh(), FIRST_RETRY_MS * 2 ** this.#retries++);
    if (hadFocus)
      (this.#groups.querySelector("button") ?? this.#groups).focus({ preventScroll: true });
    this.#page.onValues();
  }

  /** @param {import("./values.js").Rating | null} pointed The move under the pointer or the focus. */
  point(pointed) {
    const labels = (pref("labels", true) ? (this.ratings ?? []) : [])
      .filter((each) => each !== pointed)
      .map(({ move, tone, sign, detail }) => ({ move, tone, text: sign + detail }));
    const arrow = pointed && this.ratings ? [{ move: pointed.move, tone: "info" }] : [];
    this.#page.board.setShapes([...labels, ...arrow]);
  }
}
