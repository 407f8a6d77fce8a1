// A saved game's title, players and marks, in words.
import { t } from "../core/i18n.js";
import { levelText } from "../core/words.js";

/** @typedef {import("./types.js").Summary} Summary */
/** @typedef {import("./types.js").Side} Side */

/** @type {(side: string) => Side} */
export const opponent = (side) => (side === "goats" ? "tigers" : "goats");

/** @param {Summary} game */
export function gameTitle({ kind, side, level, names }) {
  if (level) return t(`game.as-${side}`, { level: levelText(level) });
  if (kind === "message") {
    const name = names[opponent(side)];
    return name ? t(`game.as-${side}`, { level: name }) : t(`game.message-${side}`);
  }
  if (names.goats || names.tigers)
    return `${names.goats || t("side.goats")} – ${names.tigers || t("side.tigers")}`;
  return t(kind === "imported" ? "game.imported" : "game.two-players");
}

/**
 * Who has a side. Of two people with no names, the first began a duel with the goats.
 * @type {(game: Summary, side: Side) => string}
 */
export function playerName(game, side) {
  if (game.side === side) return t("game.you");
  if (game.level) return t("game.computer");
  if (game.names[side] || game.kind === "message") return game.names[side] || t("game.friend");
  return t("game.player", { number: (side === "goats") === (game.duel?.game !== 2) ? 1 : 2 });
}

/** Why a game sets no record; empty if it may. @param {Summary} game */
export function marksText({ kind, hints, take_backs: takeBacks, assisted }) {
  const marks = [hints > 0 && t("game.with-hints"), takeBacks > 0 && t("game.with-take-backs")];
  const setUp = assisted && kind === "computer" ? t("game.set-up") : "";
  return marks.filter(Boolean).join(", ") || setUp;
}
