// What several pages show of a saved game.
import { diagram } from "../board/diagram.js";
import { countsOf } from "../board/points.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { analysisHref, lineQuery } from "../core/line.js";
import { gameTitle, outcomeTitle, rulesText } from "../core/words.js";
import { linkButton } from "../ui/controls.js";
import { openExport } from "../ui/export.js";

/** @typedef {import("../core/types.js").GameSummary} GameSummary */

/** @param {GameSummary} game */
export function exportGame(game) {
  const write = (/** @type {string} */ format) => get(`/games/${game.id}/record`, { format });
  return openExport({ write, fen: game.position, href: analysisHref(game) });
}

/**
 * @param {import("../core/types.js").Line} line
 * @param {import("../core/types.js").Seat | null} side The reader's own.
 */
export function reviewLink(line, side) {
  const href = `/review?${lineQuery(line)}${side && side !== "both" ? `&side=${side}` : ""}`;
  return line.moves.length > 0 && linkButton(t("review.button"), href, { icon: "chart" });
}

/**
 * A link to the game, with its position and how it stands.
 * @param {GameSummary} game
 */
export function gameLink(game) {
  const standing = game.outcome
    ? outcomeTitle(game.outcome)
    : t(`turn.${countsOf(game.position).turn}`);
  const length = t("game.length", { count: Math.ceil(game.moves.length / 2) });
  return h(
    "a",
    { class: "game-link", href: `/play/${game.id}` },
    diagram(game.position),
    h(
      "span",
      null,
      h("strong", null, gameTitle(game)),
      h("span", null, `${standing} · ${length}`),
      h("span", { class: "muted small" }, rulesText(game.rules)),
      h("span", { class: "muted small" }, dateTime(game.updated)),
    ),
  );
}
