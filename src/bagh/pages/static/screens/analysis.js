// The analysis board: every move's value, variations, and an address that holds the game.
import { Address, treeFromAddress } from "../analysis/address.js";
import { acceptPasteAndDrop } from "../analysis/import.js";
import { tools } from "../analysis/tools.js";
import { endOf } from "../analysis/tree.js";
import { TreeView } from "../analysis/tree-view.js";
import {
  explanation,
  moveGroups,
  rate,
  verdict,
  verdictWords,
  written,
} from "../analysis/values.js";
import { Board } from "../board/board.js";
import { keepKeysForPage } from "../board/surface.js";
import { post } from "../core/api.js";
import { fill, h, reveal } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { announce, explainRefusal, showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { render } from "../core/router.js";
import { rulesText } from "../core/words.js";
import { reviewLink } from "../game/saved.js";
import { button, enable, iconButton } from "../ui/controls.js";
import { isPageKey, stepper } from "../ui/stepper.js";
import { tablesStatus } from "../ui/tables-status.js";

/** @typedef {import("../analysis/tree.js").Tree} Tree */
/** @typedef {import("../analysis/tree.js").Node} Node */
/** @typedef {import("../analysis/values.js").Rating} Rating */
/** @typedef {import("../analysis/values.js").Analysis} Analysis */
/** @typedef {import("../core/types.js").Snapshot} Snapshot */

/** Values may be out of reach, or a search cut short. Each time, wait twice as long to ask again. */
const FIRST_RETRY_MS = 3000;

class AnalysisPage {
  /** @type {Rating[]} */
  #ratings = [];
  /** @type {Node | null} The node that the board shows, once its position has come. */
  #shown = null;
  /** @type {Node | null} The node that the ratings are of. */
  #rated = null;
  /** @type {Map<string, Snapshot>} By line, so that a step back needs no request. */
  #positions = new Map();
  /** @type {Map<string, Analysis>} The same, for values that will not change. */
  #exact = new Map();
  #analysing = false;
  #bestWanted = false;
  #retry = 0;
  #retries = 0;
  #announced = "";
  /** Whether the next values answer a move, and so should be brought into view. */
  #moved = false;
  #board = new Board({
    onMove: (move) => this.#play(move),
    onRefused: (move) => explainRefusal(this.#tree.line(), move),
  });
  #view = new TreeView((node) => this.#go(node));
  #verdict = h("div", { class: "worth stack tight", "data-waiting": t("analysis.thinking") });
  #groups = h("div", { class: "groups stack tight", tabindex: -1 });
  #extras = h("div", { class: "row" });
  #comment = h("input", {
    class: "note",
    placeholder: t("analysis.comment"),
    "aria-label": t("analysis.comment"),
    oninput: () => this.#annotate(),
  });
  #promote = iconButton(t("analysis.promote"), "up", () => this.#edit(() => this.#tree.promote()));
  #cut = iconButton(t("analysis.cut"), "trash", () => this.#edit(() => this.#tree.cut()));
  #best = button(t("analysis.best"), () => this.#wantBest(), { icon: "bulb", kind: "quiet best" });
  #tools = tools(() => [this.#tree, this.#state]);
  #tree;
  #state;
  #signal;
  #address;
  #stepper;

  /**
   * @param {Tree} tree
   * @param {Snapshot} state
   * @param {AbortSignal} signal
   */
  constructor(tree, state, signal) {
    this.#tree = tree;
    this.#state = state;
    this.#signal = signal;
    this.#address = new Address(signal);
    this.#stepper = stepper((step) => {
      const { root, current } = this.#tree;
      this.#go(
        { first: root, previous: current.parent, next: current.children[0], last: endOf(current) }[
          step
        ],
      );
    }, signal);
    this.#stepper.element.append(this.#best);
    const labels = h("input", { type: "checkbox", checked: pref("labels", true) });
    labels.addEventListener("change", () => {
      setPref("labels", labels.checked);
      this.#point(null);
    });
    const panel = h(
      "div",
      { class: "side-panel", onmousedown: keepKeysForPage },
      h("h1", { class: "visually-hidden" }, t("analysis.title")),
      h(
        "div",
        { class: "card flush moves-card" },
        this.#stepper.element,
        this.#view.element,
        h("div", { class: "row note-row" }, this.#comment, this.#promote, this.#cut),
      ),
      h("div", { class: "card stack tight values" }, this.#verdict, this.#groups),
      tablesStatus(tree.rules, { signal, onReady: () => this.#analyseAgain() }),
      this.#tools.element,
      h(
        "div",
        { class: "row spread small" },
        h("label", { class: "check" }, labels, t("analysis.labels")),
        h("span", { class: "muted" }, rulesText(tree.rules)),
      ),
      this.#extras,
    );
    this.element = h("div", { class: "game-layout analysis" }, this.#board.element, panel);
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("online", () => this.#analyseAgain(), { signal });
    acceptPasteAndDrop(() => this.#tree.rules, signal);
    this.#view.show(tree);
    this.#address.replace(tree);
    this.#drawControls();
    this.#showPosition(state);
  }

  /** Back or Forward has changed the address. */
  async followHistory() {
    const tree = await treeFromAddress().catch(() => null);
    if (tree?.rules !== this.#tree.rules) return render();
    this.#tree = tree;
    this.#view.show(tree);
    this.#board.freeze();
    await this.#load();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!isPageKey(event)) return;
    const onControl =
      event.target instanceof Element && event.target.closest("button:not(.move), a, summary");
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === " " && !onControl) {
      event.preventDefault();
      this.#wantBest();
    } else if (direction && this.#tree.sibling(direction) !== this.#tree.current) {
      event.preventDefault();
      this.#go(this.#tree.sibling(direction));
    }
  }

  /** If the values have not come yet, the move is played when they do. */
  #wantBest() {
    this.#bestWanted = true;
    this.#playBest();
  }

  #playBest() {
    if (!this.#bestWanted || this.#rated !== this.#tree.current) return;
    this.#bestWanted = false;
    if (this.#ratings.length) this.#play(this.#ratings[0].move);
  }

  /** @param {string} move */
  #play(move) {
    if (this.#shown !== this.#tree.current) return;
    const text = written(move, this.#state);
    this.#moved = true;
    return this.#edit(() => this.#tree.play(text));
  }

  /** @param {() => void} change */
  #edit(change) {
    this.#address.push(this.#tree, change);
    this.#view.show(this.#tree);
    return this.#load();
  }

  #annotate() {
    this.#tree.current.comment = this.#comment.value.trim();
    this.#address.replace(this.#tree);
    this.#view.show(this.#tree);
  }

  /** @param {Node | null | undefined} node */
  #go(node) {
    if (!node || node === this.#tree.current) return;
    this.#tree.current = node;
    this.#bestWanted = false;
    this.#address.replace(this.#tree);
    this.#view.mark(node);
    this.#board.freeze();
    this.#load();
  }

  /** If the position cannot be had, everything goes back to the one that the board shows. */
  async #load() {
    const node = this.#tree.current;
    const isWanted = () => node === this.#tree.current && !this.#signal.aborted;
    this.#drawControls();
    this.#markBusy(true);
    try {
      const known = this.#positions.get(this.#nameOf(node));
      const state = known ?? (await post("/position", this.#tree.line()));
      if (isWanted()) this.#showPosition(state);
    } catch (error) {
      if (!isWanted()) return;
      if (!this.#shown || !this.#tree.holds(this.#shown)) return render();
      this.#go(this.#shown);
      showError(error);
    }
  }

  /** @param {Node} node */
  #nameOf(node) {
    return lineQuery(this.#tree.line(node));
  }

  #drawControls() {
    const { current, branch } = this.#tree;
    this.#stepper.allow(current.ply > 0, current.children.length > 0);
    this.#comment.value = current.comment.replaceAll("\n", " ");
    enable(this.#promote, branch);
    enable(this.#cut, current.parent);
    fill(this.#extras, reviewLink(this.#tree.line(endOf(current)), null));
  }

  /** @param {Snapshot} state */
  #showPosition(state) {
    const node = this.#tree.current;
    const forward = node.parent?.ply === this.#shown?.ply;
    this.#board.show(state, { movable: !state.outcome, quiet: !forward });
    if (!forward && this.#shown)
      announce(node.move ? t("step.after", { move: node.move }) : t("step.first"));
    this.#state = state;
    this.#shown = node;
    this.#positions.set(this.#nameOf(node), state);
    enable(this.#tools.playOn, !state.outcome);
    this.#announced = "";
    this.#retries = 0;
    enable(this.#best, !state.outcome);
    this.#analyseAgain();
  }

  /** One request at a time, so that holding an arrow key queues no work on the server. */
  async #analyseAgain() {
    clearTimeout(this.#retry);
    this.#rated = null;
    this.#markBusy(true);
    const known = this.#shown && this.#exact.get(this.#nameOf(this.#shown));
    if (known) return this.#showAnalysis(known);
    if (this.#analysing) return;
    this.#analysing = true;
    while (this.#shown && this.#rated !== this.#shown && !this.#signal.aborted) {
      const node = this.#shown;
      const answer = await post("/analysis", this.#tree.line(node)).catch((error) => ({ error }));
      if (node === this.#shown && !this.#signal.aborted) this.#showAnalysis(answer);
    }
    this.#analysing = false;
  }

  /** @param {Analysis | {error: unknown}} answer */
  #showAnalysis(answer) {
    const hadFocus = Boolean(this.#groups.querySelector(":focus"));
    const state = this.#state;
    this.#rated = this.#shown;
    if ("error" in answer) {
      this.#ratings = [];
      fill(
        this.#verdict,
        h("p", null, errorText(answer.error)),
        button(t("common.retry"), () => this.#analyseAgain()),
      );
    } else {
      if (answer.source === "tables" && answer.complete && this.#shown === this.#tree.current)
        this.#exact.set(this.#nameOf(this.#tree.current), answer);
      this.#ratings = rate(answer, state.turn);
      fill(this.#verdict, verdict(answer, state));
      const { headline } = verdictWords(answer, state);
      if (headline !== this.#announced) announce((this.#announced = headline));
      if (answer.reason === "out-of-reach" || (!answer.reason && !answer.complete))
        this.#retry = setTimeout(() => this.#analyseAgain(), FIRST_RETRY_MS * 2 ** this.#retries++);
    }
    const actions = {
      play: (/** @type {string} */ move) => this.#rated === this.#tree.current && this.#play(move),
      point: (/** @type {Rating | null} */ rating) => this.#point(rating),
    };
    const more = !("error" in answer) && explanation(answer, state);
    fill(this.#groups, moveGroups(this.#ratings, state, actions), more);
    this.#markBusy(this.#shown !== this.#tree.current);
    this.#point(null);
    if (hadFocus)
      (this.#groups.querySelector("button") ?? this.#groups).focus({ preventScroll: true });
    if (this.#moved) reveal(this.#stepper.element, this.#verdict);
    this.#moved = false;
    this.#playBest();
  }

  /** @param {boolean} busy */
  #markBusy(busy) {
    for (const part of [this.#groups, this.#verdict]) part.setAttribute("aria-busy", String(busy));
  }

  /** @param {Rating | null} pointed The move that the pointer or the focus is on. */
  #point(pointed) {
    if (this.#rated !== this.#shown) return;
    const labelled = pref("labels", true) ? this.#ratings.filter((each) => each !== pointed) : [];
    const labels = labelled.map(({ move, tone, sign, detail }) => ({
      move,
      tone,
      text: sign + detail,
    }));
    const arrow = pointed ? [{ move: pointed.move, tone: "info" }] : [];
    this.#board.setShapes([...labels, ...arrow]);
  }
}

/** @type {import("../core/router.js").Page} */
export async function show({ root, signal, setTitle, onHistory }) {
  setTitle(t("analysis.title"));
  const tree = await treeFromAddress();
  const state = await post("/position", tree.line());
  if (signal.aborted) return;
  const page = new AnalysisPage(tree, state, signal);
  onHistory(() => page.followHistory());
  fill(root, page.element);
}
