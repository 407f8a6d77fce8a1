// Keep a page's copy of a tournament and of its live boards up to date.
import { get } from "../core/api.js";
import { addStyles, fill, h } from "../core/dom.js";

/** @typedef {import("./types.js").Tournament} Tournament */

const REFRESH_MS = 2000;

export const loadStyles = () =>
  Promise.all(["online/online.css", "tournament/tournament.css"].map(addStyles));

export class Feed {
  /** @type {import("./types.js").LiveBoard[]} */
  boards = [];
  /** Whether the last attempt to reach the server failed. */
  lost = false;
  #onChange;
  #asking = false;

  /**
   * @param {Tournament} tournament
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(tournament, onChange, signal) {
    this.tournament = tournament;
    this.path = `/tournaments/${tournament.id}`;
    this.#onChange = () => signal.aborted || onChange();
    const timer = setInterval(() => this.#refresh(), REFRESH_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", () => this.#refresh(), { signal });
    this.#refresh();
  }

  /** Show what a change has made of the tournament. @param {Promise<Tournament>} answer */
  async apply(answer) {
    const tournament = await answer;
    if (tournament.revision >= this.tournament.revision) this.tournament = tournament;
    this.#onChange();
  }

  async #refresh() {
    if (document.hidden || this.#asking) return;
    this.#asking = true;
    try {
      const before = this.tournament;
      const { revision, boards } = await get(`${this.path}/boards`);
      const latest = revision === before.revision ? before : await get(this.path);
      if (this.tournament === before) this.tournament = latest;
      [this.boards, this.lost] = [boards, false];
    } catch {
      this.lost = true;
    }
    this.#asking = false;
    this.#onChange();
  }
}

/** A part of a page that is built again only when it must be, and then keeps the focus. */
export class Region {
  #key = "";

  /** @param {string} [look] Its classes. */
  constructor(look = "") {
    this.element = h("div", { class: `region stack ${look}` });
  }

  /**
   * @param {unknown} data All that it shows.
   * @param {() => import("../core/dom.js").Child} build
   */
  show(data, build) {
    const key = JSON.stringify(data);
    if (key === this.#key) return;
    this.#key = key;
    const named = (/** @type {Element} */ each) =>
      each.getAttribute("aria-label") ?? each.textContent;
    const focused = this.element.querySelector(":focus");
    fill(this.element, build());
    /** @type {HTMLElement[]} */
    const controls = [...this.element.querySelectorAll(/** @type {"a"} */ ("a, button, select"))];
    if (focused) controls.find((each) => named(each) === named(focused))?.focus();
  }
}
