// A round's pairings, each with its board as it is being played.
import { diagram } from "../board/diagram.js";
import { h } from "../core/dom.js";
import { movesText, t } from "../core/i18n.js";
import { clockText } from "../game/clock.js";
import { goatsText } from "../game/duel.js";
import { nameText } from "../online/name.js";
import { button } from "../ui/controls.js";
import { stack } from "../ui/layout.js";
import { Region } from "./feed.js";
import { enterResult } from "./result.js";
import { scoreText } from "./words.js";

/** @typedef {import("./types.js").Pairing} Pairing */
/** @typedef {import("./types.js").LiveBoard} LiveBoard */

/** @param {Pairing} pairing */
function note({ players, games, scores, entered, forfeit }) {
  if (players.length === 1) return t("tournament.bye");
  if (entered) return t(forfeit ? "tournament.by-forfeit" : "tournament.entered");
  return !games.length && !scores && t("tournament.on-wood");
}

/**
 * @param {Pairing} pairing
 * @param {boolean} duels
 * @param {LiveBoard} [live]
 */
function playerLines(pairing, duels, live) {
  const { players, scores, goats } = pairing;
  return players.map((name, place) => {
    const side = (place === 0) === (live?.duel !== 2) ? "goats" : "tigers";
    const details = [
      players.length === 2 && !(duels && scores) && t(`side.${side}`),
      !scores && live?.clock && clockText(live.clock[side]),
      duels && goats[place] && t("tournament.with-goats", { result: goatsText(goats[place]) }),
    ];
    return h(
      "p",
      { class: "pairing-player" },
      h(
        "span",
        null,
        h("strong", null, nameText(name)),
        h("span", { class: "muted small" }, details.filter(Boolean).join(" · ")),
        !scores &&
          live?.absent.includes(side) &&
          h("span", { class: "problem small" }, t("online.presence.away")),
      ),
      scores && h("b", { class: "score" }, scoreText(scores[place])),
    );
  });
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {number} round
 * @param {Pairing} pairing
 * @param {LiveBoard} [live]
 */
function card(feed, round, pairing, live) {
  const { duels, organiser } = feed.tournament;
  const { board, players, games, scores } = pairing;
  const title = players.length === 2 && t("tournament.board", { number: board });
  const links = games.map((game, place) => {
    const label = duels ? t("tournament.game", { number: place + 1 }) : t("tournament.watch");
    return h("a", { href: `/online/${game}`, "aria-label": `${title}: ${label}` }, label);
  });
  const label = t(scores ? "tournament.correct" : "tournament.enter");
  const enter = button(label, () => enterResult(feed, round, pairing));
  enter.setAttribute("aria-label", `${title}: ${label}`);
  const watch = { href: `/online/${live?.game}`, tabindex: -1, "aria-hidden": true };
  const facts = [note(pairing), live && !scores && movesText(live.plies)].filter(Boolean);
  return h(
    "div",
    { class: "card pairing", "data-board": board, "data-position": live?.position },
    live && h("a", { ...watch, class: "live-board" }, diagram(live.position)),
    stack(
      h("h3", null, [title, ...facts].filter(Boolean).join(" · ")),
      playerLines(pairing, duels, live),
      title && h("div", { class: "row actions" }, links, organiser && enter),
    ),
  );
}

export class Boards {
  element = h("div", { class: "pairings" });
  /** @type {Region[]} One for each board, so that a move at one redraws no other. */
  #regions = [];

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {import("./types.js").Round} [round]
   */
  show(feed, round) {
    const pairings = round?.pairings ?? [];
    for (const spare of this.#regions.splice(pairings.length)) spare.element.remove();
    for (const [place, pairing] of pairings.entries()) {
      const region = (this.#regions[place] ??= new Region());
      if (!region.element.parentNode) this.element.append(region.element);
      const live = feed.boards.find(({ game }) => pairing.games.includes(game));
      region.show([round?.number, pairing, live, feed.tournament.organiser], () =>
        card(feed, round?.number ?? 0, pairing, live),
      );
    }
  }
}
