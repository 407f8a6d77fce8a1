// The moves of a game, in numbered pairs.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";

/** @typedef {{text: string, label: string, tone?: string}} Mark */

/**
 * Scroll a list, and not the page, until its current move shows.
 * @param {HTMLElement} list
 */
export function revealCurrent(list) {
  requestAnimationFrame(() => {
    const move = list.querySelector("[aria-current]");
    const top = move instanceof HTMLElement ? move.offsetTop : 0;
    if (top < list.scrollTop || top + 36 > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 2;
    }
  });
}

/** The scrolling box that a list of moves stands in. */
export function moveBox() {
  return h("div", {
    class: "move-list",
    role: "group",
    "aria-label": t("moves.label"),
    tabindex: 0,
  });
}

export class MoveList {
  element = moveBox();
  #onSelect;

  /** @param {{onSelect: (ply: number) => unknown}} options A ply counts from 1. */
  constructor({ onSelect }) {
    this.#onSelect = onSelect;
  }

  /**
   * @param {string[]} notation
   * @param {{current?: number, firstTurn?: string, marks?: Record<number, Mark>}} [options]
   */
  show(notation, { current = notation.length, firstTurn = "goats", marks = {} } = {}) {
    const hadFocus = Boolean(this.element.querySelector(":focus"));
    const cells = notation.map((text, index) =>
      this.#move(text, index + 1, current, marks[index + 1]),
    );
    if (firstTurn === "tigers" && cells.length) cells.unshift(h("span", { class: "move" }, "…"));
    const rows = [];
    for (let n = 0; n < cells.length; n += 2) {
      const count = h("span", { class: "move-number" }, number(n / 2 + 1));
      rows.push(h("div", { class: "move-row" }, count, cells.slice(n, n + 2)));
    }
    fill(this.element, rows.length ? rows : h("p", { class: "muted empty" }, t("moves.none")));
    const move = this.element.querySelector("[aria-current]");
    if (hadFocus)
      (move instanceof HTMLElement ? move : this.element).focus({ preventScroll: true });
    revealCurrent(this.element);
  }

  /**
   * @param {string} text
   * @param {number} ply
   * @param {number} current
   * @param {Mark | undefined} mark
   * @returns {HTMLElement}
   */
  #move(text, ply, current, mark) {
    const attributes = { class: "move", "data-ply": ply, "aria-current": ply === current || null };
    const sign = mark && [
      h(
        "span",
        { class: `mark ${mark.tone ?? ""}`, title: mark.label, "aria-hidden": true },
        mark.text,
      ),
      h("span", { class: "visually-hidden" }, `, ${mark.label}`),
    ];
    const onclick = () => this.#onSelect(ply);
    const tabindex = ply === current ? 0 : -1;
    return h("button", { ...attributes, type: "button", tabindex, onclick }, text, sign);
  }
}
