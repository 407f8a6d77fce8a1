// How the goats did, which is what a duel compares: in words, as a target, and side by side.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @typedef {import("./types.js").Goats} Goats */

/** @param {Goats} goats */
function figures({ moves, goats_lost: lost }) {
  return {
    moves: t("moves.count", { count: moves }),
    lost: t(lost ? "duel.goats-lost" : "duel.no-goat-lost", { count: lost }),
  };
}

/** Such as "a win in 30 moves, 1 goat lost". @param {Goats} goats */
export function goatsText(goats) {
  return t(`duel.result-${goats.winner ?? "draw"}`, figures(goats));
}

/** A personal best. The tigers' is their quickest win. @type {(side: string, best: Goats) => string} */
export function bestText(side, best) {
  return side === "goats" ? goatsText(best) : t("credit.quickest", figures(best));
}

/**
 * @param {Goats} goats Those of the first game.
 * @param {Goats} [now] Those of the second, so far.
 * @param {boolean} [own] Whether the first were the reader's, who now has the tigers.
 */
export function toBeat(goats, now, own) {
  const aim = !own ? "to-beat" : goats.winner === "tigers" ? "win-sooner" : "to-defend";
  return h(
    "p",
    { class: "small to-beat" },
    h("strong", null, t(`duel.${aim}`, { ...figures(goats), result: goatsText(goats) })),
    now && now.moves > 0 && ` ${t("duel.so-far", figures(now))}`,
  );
}

/** @param {{name: string, goats: Goats}[]} players */
export function duelTable(players) {
  const rows = players.map(({ name, goats }) =>
    h("tr", null, h("th", { scope: "row" }, name), h("td", null, goatsText(goats))),
  );
  const caption = h("caption", null, t("duel.with-goats"));
  return h("table", { class: "small duel-table" }, caption, h("tbody", null, rows));
}
