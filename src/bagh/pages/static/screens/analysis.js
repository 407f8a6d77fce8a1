// The analysis board: every move's value, variations, and an address that holds the game.
import { Address, treeFromAddress } from "../analysis/address.js";
import { acceptPasteAndDrop, saveButton } from "../analysis/import.js";
import { ValuesPanel } from "../analysis/panel.js";
import { tools } from "../analysis/tools.js";
import { endOf } from "../analysis/tree.js";
import { TreeView } from "../analysis/tree-view.js";
import { written } from "../analysis/values.js";
import { Board } from "../board/board.js";
import { keepKeysForPage } from "../board/surface.js";
import { post } from "../core/api.js";
import { fill, h, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { announce, explainRefusal, showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { render } from "../core/router.js";
import { rulesText } from "../core/words.js";
import { reviewLink } from "../game/saved.js";
import { button, enable, iconButton, tick } from "../ui/controls.js";
import { row } from "../ui/layout.js";
import { isPageKey, stepper } from "../ui/stepper.js";
import { tablesStatus } from "../ui/tables-status.js";

/** @typedef {import("../analysis/tree.js").Tree} Tree */
/** @typedef {import("../analysis/tree.js").Node} Node */
/** @typedef {import("../core/types.js").Snapshot} Snapshot */

class AnalysisPage {
  /** @type {Node | null} The node that the board shows, once its position has come. */
  #shown = null;
  /** @type {Map<string, Snapshot>} By line, so that a step back needs no request. */
  #positions = new Map();
  #bestWanted = false;
  /** Whether the next values answer a move, and so should be brought into view. */
  #moved = false;
  #board = new Board({
    onMove: (move) => this.#play(move),
    onRefused: (move) => explainRefusal(this.#tree.line(), move),
  });
  #view = new TreeView((node) => this.#go(node));
  #extras = row();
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
  #values;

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
    this.#values = new ValuesPanel({
      board: this.#board,
      play: (move) => this.#play(move),
      onValues: () => this.#onValues(),
      signal,
    });
    this.#stepper = stepper((step) => {
      const { root, current } = this.#tree;
      this.#go(
        { first: root, previous: current.parent, next: current.children[0], last: endOf(current) }[
          step
        ],
      );
    }, signal);
    this.#stepper.element.append(this.#best);
    const labels = tick(t("analysis.labels"), pref("labels", true), (on) => {
      setPref("labels", on);
      this.#values.point(null);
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
      this.#values.element,
      tablesStatus(tree.rules, { signal, onReady: () => this.#values.refresh() }),
      this.#tools.element,
      h(
        "div",
        { class: "row spread small" },
        labels,
        h("span", { class: "muted" }, rulesText(tree.rules)),
      ),
      this.#extras,
    );
    this.element = h("div", { class: "game-layout analysis" }, this.#board.element, panel);
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("online", () => this.#values.refresh(), { signal });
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
    const { ratings } = this.#values;
    if (!this.#bestWanted || !ratings) return;
    this.#bestWanted = false;
    if (ratings.length) this.#play(ratings[0].move);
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
    this.#values.show(null);
    try {
      const known = this.#positions.get(lineQuery(this.#tree.line()));
      const state = known ?? (await post("/position", this.#tree.line()));
      if (isWanted()) this.#showPosition(state);
    } catch (error) {
      if (!isWanted()) return;
      if (!this.#shown || !this.#tree.holds(this.#shown)) return render();
      this.#go(this.#shown);
      showError(error);
    }
  }

  #drawControls() {
    const { current, branch } = this.#tree;
    this.#stepper.allow(current.ply > 0, current.children.length > 0);
    this.#comment.value = current.comment.replaceAll("\n", " ");
    enable(this.#promote, branch);
    enable(this.#cut, current.parent);
    const line = this.#tree.lineOnShow();
    const { Goats: goats = "", Tigers: tigers = "" } = this.#tree.tags;
    const review = reviewLink(line, null, { outcome: line.outcome, names: { goats, tigers } });
    fill(this.#extras, review, review && saveButton(() => this.#tree.flatten().study));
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
    this.#positions.set(lineQuery(this.#tree.line()), state);
    enable(this.#tools.playOn, !state.outcome);
    enable(this.#best, !state.outcome);
    this.#values.show({ line: this.#tree.line(), state });
  }

  #onValues() {
    if (this.#moved) reveal(this.#stepper.element, this.#values.verdict);
    this.#moved = false;
    this.#playBest();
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
