// What the side panel asks or tells: the invitation, open offers and the result.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { toast } from "../core/notice.js";
import { endCard } from "../game/cards.js";
import { button, linkButton } from "../ui/controls.js";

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
  async function copy() {
    field.select();
    // Plain HTTP, as on a home network, has no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(t(copied || document.execCommand("copy") ? "common.copied" : "online.copy-yourself"));
  }
  return h(
    "div",
    { class: "stack tight sharing" },
    h(
      "div",
      { class: "row" },
      field,
      button(t("common.copy"), copy, { icon: "link", kind: "primary" }),
    ),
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
 * @param {OnlineGame} game
 * @param {Send} send
 */
function offers({ offers: open, seat }, send) {
  return Object.entries(open).map(([offer, side]) => {
    if (side === seat) return h("p", { class: "notice" }, t(`online.sent.${offer}`));
    return h(
      "div",
      { class: "notice stack tight", "data-offer": offer },
      h("p", null, t(`online.asked.${offer}`)),
      h(
        "div",
        { class: "row" },
        button(t("online.accept"), () => send({ type: "accept", offer }), {
          icon: "check",
          kind: "primary",
        }),
        button(t("online.decline"), () => send({ type: "decline", offer }), { icon: "close" }),
      ),
    );
  });
}

/**
 * @param {OnlineGame} game
 * @param {import("../core/types.js").Outcome} outcome
 * @param {Send} send
 */
function result(game, outcome, send) {
  const rematch = () => send({ type: "offer", offer: "rematch" });
  const mayAsk = game.moves.length > 0 && game.seat && !game.offers.rematch;
  const look = { icon: "repeat", kind: "primary" };
  const again = game.rematch
    ? linkButton(t("online.to-rematch"), `/online/${game.rematch}`, look)
    : mayAsk && button(t("online.rematch"), rematch, look);
  return endCard({ ...game, outcome, line: lineOfGame(game), side: game.seat }, again, "/online");
}

/**
 * @param {OnlineGame} game
 * @param {Send} send
 * @param {() => Promise<void>} join
 */
export function cards(game, send, join) {
  if (game.status === "waiting" && game.seat) {
    return card(
      h("h2", null, t("online.invite")),
      h("p", { class: "muted" }, t("online.invite-text")),
      sharing(game),
    );
  }
  if (game.status === "waiting") {
    const take = button(t(`online.join.${game.open_seat}`), join, {
      icon: "play",
      kind: "primary",
    });
    return card(h("h2", null, t("online.invited")), take);
  }
  return [game.seat && offers(game, send), game.outcome && result(game, game.outcome, send)];
}
