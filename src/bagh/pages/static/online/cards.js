// What the side panel asks or tells: the invitation, open offers and the result.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { endCard } from "../game/cards.js";
import { duelTable, goatsText } from "../game/duel.js";
import { button, enable, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { card, pairs } from "../ui/layout.js";
import { sharing } from "./sharing.js";

/** @typedef {import("./types.js").OnlineGame} OnlineGame */
/** @typedef {(command: Record<string, string>) => Promise<void>} Send */

/** @param {OnlineGame} game */
export function lineOfGame({ rules, moves }) {
  return { rules, start: null, moves: moves.map((move) => move.replace("x", "")) };
}

/** @param {OnlineGame} game */
export function gameSharing({ id, link }) {
  return sharing(link, `/api/v1/online/games/${id}/qr.svg`, t("online.link"));
}

/**
 * The opponent's offer, with its answers.
 * @param {string} offer
 * @param {Send} send
 */
export function offerCard(offer, send) {
  async function accept() {
    const words = { title: t("online.accept-draw-question"), confirm: t("online.accept") };
    if (offer !== "draw" || (await confirmDialog(words))) await send({ type: "accept", offer });
  }
  return h(
    "div",
    { class: "notice stack tight", "data-offer": offer },
    h("p", null, t(`online.asked.${offer}`)),
    pairs(
      button(t("online.accept"), accept, { icon: "check", kind: "primary" }),
      button(t("online.decline"), () => send({ type: "decline", offer }), { icon: "close" }),
    ),
  );
}

/**
 * @param {OnlineGame} game
 * @param {Send} send
 */
function nextButton({ rematch, seat, moves, offers, may_offer, duel_state, tournament }, send) {
  const look = { icon: "repeat", kind: "primary" };
  if (duel_state?.next_game)
    return linkButton(
      t(seat ? "duel.second" : "online.watch-second"),
      `/online/${duel_state.next_game}`,
      look,
    );
  if (tournament)
    return linkButton(t("online.to-tournament"), `/tournaments/${tournament}`, { kind: "primary" });
  if (rematch) return linkButton(t("online.to-rematch"), `/online/${rematch}`, look);
  const played = moves.length || duel_state?.goats.length;
  if (!seat || !played || (offers.rematch && offers.rematch !== seat)) return null;
  const may = may_offer[seat].includes("rematch");
  const label = may
    ? "online.rematch"
    : offers.rematch
      ? "online.rematch-sent"
      : "online.rematch-declined";
  const again = button(t(label), () => send({ type: "offer", offer: "rematch" }), may ? look : {});
  enable(again, may);
  return again;
}

/**
 * @param {OnlineGame} game
 * @param {() => Promise<void>} join
 */
function invitation(game, join) {
  if (game.seat) {
    const text = t(game.listed ? "online.invite-listed" : "online.invite-text");
    return card(t("online.invite"), h("p", { class: "muted" }, text), gameSharing(game));
  }
  const look = { icon: "play", kind: game.made_at ? "" : "primary" };
  const host = game.names.goats ?? game.names.tigers;
  const title = host ? t("online.invited-by", { name: host }) : t("online.invited");
  const take = button(t(`online.join.${game.open_seat}`), join, look);
  if (!game.made_at) return card(title, take);
  return card(
    t("online.own"),
    h("p", null, t("online.own-text", { address: new URL(game.made_at).host })),
    linkButton(t("online.own-seat"), game.made_at, { kind: "primary" }),
    take,
  );
}

/** The end card's title and lines, if the game is part of a duel. @param {OnlineGame} game */
function duelEnding({ duel_state: duel, names, seat }) {
  if (duel?.next_game)
    return { told: h("p", null, t("duel.halfway", { result: goatsText(duel.goats[0]) })) };
  if (duel?.score == null) return {};
  /** @type {import("../core/types.js").Side[]} Those who have the tigers now had the goats first. */
  const sides = ["tigers", "goats"];
  const players = sides.map((side, place) => {
    const unnamed = seat
      ? t(side === seat ? "online.yourself" : "online.your-opponent")
      : t("online.player", { number: place + 1 });
    return { side, name: names[side] ?? unnamed, goats: duel.goats[place] };
  });
  const told = duelTable(players);
  if (duel.score === 0.5) return { title: t("duel.tied"), told };
  const { side, name } = players[duel.score];
  if (!seat) return { title: t("duel.won-by", { name }), told };
  return { title: t(side === seat ? "duel.won" : "duel.lost"), told };
}

/**
 * @param {OnlineGame} game
 * @param {Send} send
 * @param {() => Promise<void>} join
 */
export function cards(game, send, join) {
  const { status, seat, outcome } = game;
  if (status === "waiting") return invitation(game, join);
  const offers = Object.entries(seat ? game.offers : {}).map(([offer, side]) =>
    side === seat
      ? offer !== "rematch" && h("p", { class: "notice" }, t(`online.sent.${offer}`))
      : offerCard(offer, send),
  );
  if (!outcome) return offers;
  const { title, told } = duelEnding(game);
  const ended = { ...game, outcome, line: lineOfGame(game), side: seat, title };
  return [offers, endCard(ended, nextButton(game, send), "/online", told)];
}
