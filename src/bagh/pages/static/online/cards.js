// What the side panel asks or tells: the invitation, open offers and the result.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { endCard } from "../game/cards.js";
import { button, enable, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { copy } from "../ui/files.js";

/** @typedef {import("./types.js").OnlineGame} OnlineGame */
/** @typedef {(command: Record<string, string>) => Promise<void>} Send */

/** @param {OnlineGame} game */
export function lineOfGame({ rules, moves }) {
  return { rules, start: null, moves: moves.map((move) => move.replace("x", "")) };
}

/** @param {OnlineGame} game */
export function sharing({ id, link }) {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": t("online.link"),
    onfocus: () => field.select(),
  });
  const status = h("p", { class: "small", role: "status" });
  return h(
    "div",
    { class: "stack tight sharing" },
    h(
      "div",
      { class: "row" },
      field,
      button(t("common.copy"), () => copy(field, status), { icon: "link", kind: "primary" }),
    ),
    status,
    h("img", {
      src: `/api/v1/online/games/${id}/qr.svg`,
      alt: t("online.qr"),
      width: 200,
      height: 200,
    }),
    /^https?:\/\/(127\.|localhost\b|\[::1\])/.test(link) &&
      h("p", { class: "muted small" }, t("online.only-here")),
  );
}

/** @param {...import("../core/dom.js").Child} children */
function card(...children) {
  return h("section", { class: "card stack tight" }, ...children);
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
    h(
      "div",
      { class: "pairs" },
      button(t("online.accept"), accept, { icon: "check", kind: "primary" }),
      button(t("online.decline"), () => send({ type: "decline", offer }), { icon: "close" }),
    ),
  );
}

/**
 * @param {OnlineGame} game
 * @param {Send} send
 */
function rematchButton({ rematch, seat, moves, offers, may_offer }, send) {
  const look = { icon: "repeat", kind: "primary" };
  if (rematch) return linkButton(t("online.to-rematch"), `/online/${rematch}`, look);
  if (!seat || !moves.length || (offers.rematch && offers.rematch !== seat)) return null;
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
    return card(h("h2", null, t("online.invite")), h("p", { class: "muted" }, text), sharing(game));
  }
  const look = { icon: "play", kind: game.made_at ? "" : "primary" };
  const take = button(t(`online.join.${game.open_seat}`), join, look);
  if (!game.made_at) return card(h("h2", null, t("online.invited")), take);
  return card(
    h("h2", null, t("online.own")),
    h("p", null, t("online.own-text", { address: new URL(game.made_at).host })),
    linkButton(t("online.own-seat"), game.made_at, { kind: "primary" }),
    take,
  );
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
  const ended = { ...game, outcome, line: lineOfGame(game), side: seat };
  return [offers, endCard(ended, rematchButton(game, send), "/online")];
}
