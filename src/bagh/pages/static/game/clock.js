// Clocks: a time in words, choosing a time control, and the two faces of a game at one screen.
import { h, setText } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { button, choice, field } from "../ui/controls.js";
import { pieceIcon } from "../ui/icons.js";
import { stack } from "../ui/layout.js";

/** @typedef {import("./types.js").Control} Control */

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 180];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30, 60];
const LOW_MS = 20_000;
const TICK_MS = 200;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ n) => number(n).padStart(2, number(0));
  return [
    ...(hours ? [number(hours), padded(minutes)] : [number(minutes)]),
    padded(seconds % 60),
  ].join(":");
}

/**
 * @param {Control | null} chosen Null is no clock.
 * @param {(control: Control | null) => unknown} onChange
 */
export function clockPicker(chosen, onChange) {
  /** @type {(numbers: number[], value: number) => HTMLSelectElement} */
  function select(numbers, value) {
    const options = numbers.map((n) => h("option", { value: n, selected: n === value }, number(n)));
    return h("select", { onchange: tell }, options);
  }
  function tell() {
    const control = { seconds: 60 * Number(minutes.value), increment: Number(increment.value) };
    onChange(times.hidden ? null : control);
  }
  const minutes = select(MINUTES, (chosen?.seconds ?? 600) / 60);
  const increment = select(INCREMENTS, chosen?.increment ?? 5);
  const times = h(
    "div",
    { class: "pairs", hidden: !chosen },
    field(t("online.minutes"), minutes),
    field(t("online.increment"), increment),
  );
  const options = [
    { value: false, label: t("online.no-clock") },
    { value: true, label: t("online.timed") },
  ];
  const timed = choice(t("online.clock"), options, Boolean(chosen), (on) => {
    times.hidden = !on;
    tell();
  });
  return stack(timed, times);
}

export class ClockFaces {
  #faces = /** @type {const} */ (["goats", "tigers"]).map((side) => {
    const time = h("span", { role: "timer", "aria-label": t(`online.clock.${side}`) });
    return { side, time, element: h("p", { class: "clock-face" }, pieceIcon(side), time) };
  });
  #pause = button("", () => this.#session.change("clock", { running: !this.#running }));
  element = h("div", { class: "clock-faces" }, this.#faces[0].element, this.#pause);
  /** @type {import("./types.js").SavedGame | null} The game whose flag was asked about. */
  #asked = null;
  #session;

  /**
   * @param {import("./session.js").Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    this.element.append(this.#faces[1].element);
    const timer = setInterval(() => this.draw(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  get #running() {
    return Boolean(this.#session.game.clock?.since);
  }

  draw() {
    const { game, heardAt } = this.#session;
    this.element.hidden = !game.clock;
    if (!game.clock) return;
    this.#pause.hidden = Boolean(game.outcome);
    setText(this.#pause, t(this.#running ? "clock.pause" : "clock.run"));
    for (const { side, time, element } of this.#faces) {
      const running = this.#running && game.state.turn === side;
      const left = 1000 * game.clock[side] - (running ? Date.now() - heardAt : 0);
      setText(time, clockText(Math.max(0, left)));
      element.classList.toggle("running", running);
      element.classList.toggle("low", left < LOW_MS);
      if (running && left <= 0 && this.#asked !== game) {
        this.#asked = game;
        this.#session.refresh();
      }
    }
  }
}
