// What can be done with a game that has been played: review it, or export it.
import { reviewHref } from "../coach/review-link.js";
import { get } from "../core/api.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { linkButton } from "../ui/controls.js";
import { isPositionFormat, openExport } from "../ui/export.js";

/** @typedef {import("../core/types.js").Line} Line */

/**
 * @param {string} path The game's place in the API.
 * @param {import("../ui/export.js").EndedLine} line
 * @param {string} fen The position on show.
 * @param {number} [ply] Where in the game that is; at the end by default.
 */
export function exportGame(path, line, fen, ply) {
  const write = (/** @type {string} */ format) =>
    get(`${path}/record`, { format, ply: isPositionFormat(format) ? ply : null });
  return openExport({ write, line, fen, href: analysisHref(line, ply) });
}

/**
 * @param {Line} line
 * @param {import("../core/types.js").Seat | null} side The reader's own.
 * @param {object} [more]
 * @param {import("../core/types.js").Outcome | null} [more.outcome]
 * @param {import("./types.js").Names} [more.names]
 * @param {string} [more.game] Its id, if it is one of the reader's saved games.
 */
export function reviewLink(line, side, { outcome, names, game } = {}) {
  const href = reviewHref(line, { side, game, outcome, ...names });
  return line.moves.length > 0 && linkButton(t("review.button"), href, { icon: "chart" });
}
