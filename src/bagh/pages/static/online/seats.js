// The two seats: who sits there, whether they are connected, and their clocks.
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce } from "../core/notice.js";
import { clockText } from "../game/clock.js";
import { pieceIcon } from "../ui/icons.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {import("../core/types.js").Side} Side */

const LOW_MS = 20000;

export class Seat {
  #name = h("strong", { dir: "auto" });
  #presence = h("span", { class: "presence small" });
  #clock = h("span", { class: "clock", role: "timer" });
  #side;

  /** @param {Side} side */
  constructor(side) {
    this.#side = side;
    this.#clock.setAttribute("aria-label", t(`online.clock.${side}`));
    const who = h("span", { class: "who" }, this.#name, this.#presence);
    this.element = h(
      "div",
      { class: "seat", "data-side": side },
      pieceIcon(side),
      who,
      this.#clock,
    );
  }

  /** @param {Connection} connection */
  show({ game, lost, clockAt }) {
    const side = this.#side;
    const mine = game.seat === side;
    const empty = game.status === "waiting" && game.open_seat === side;
    const known = empty ? "empty" : game.present.includes(side) || mine ? "here" : "away";
    const presence = lost ? (mine ? "away" : "unknown") : known;
    const [name, sideName] = [game.names[side], t(`side.${side}`)];
    const [who, here] = [name ?? sideName, t(`online.presence.${presence}`)];
    setText(this.#name, mine ? t("online.you", { side: who }) : who);
    // Under a name there is room for one word more: the side, unless its player is missing.
    setText(this.#presence, name && presence === "here" ? sideName : here);
    this.element.dataset.presence = presence;
    this.element.classList.toggle("to-move", game.status === "playing" && game.state.turn === side);
    this.#clock.hidden = !game.clock;
    if (!game.clock) return;
    const running = game.clock.running === side;
    const left = Math.max(0, game.clock[side] - (running ? Date.now() - clockAt : 0));
    const low = left < LOW_MS;
    if (low && mine && running && !this.#clock.classList.contains("low"))
      announce(t("online.low-time"));
    this.#clock.classList.toggle("low", low);
    this.#clock.classList.toggle("running", running);
    setText(this.#clock, clockText(left));
  }
}
