// What the game panel says when a game ends, and when it settles.
import { h } from "../core/dom.js";
import { sentence, t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { pairs } from "../ui/layout.js";
import { openReprieve } from "../ui/reprieve.js";
import { reviewLink } from "./saved.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * @param {object} game
 * @param {import("../core/types.js").Line} game.line
 * @param {import("../core/types.js").Snapshot} game.state
 * @param {import("../core/types.js").Outcome} game.outcome
 * @param {import("../core/types.js").Seat | null} game.side The reader's own.
 * @param {import("./types.js").Names} [game.names]
 * @param {string} [game.saved] Its id, if it is one of the reader's saved games.
 * @param {string} [game.title] In place of who won.
 * @param {boolean} [game.reviewFirst] Whether the review is the next step, in place of `again`.
 * @param {Child} again The button for the next game.
 * @param {string} newGame The address at which a new game is set up.
 * @param {...Child} extra What to say first, before why the game ended.
 */
export function endCard(game, again, newGame, ...extra) {
  const { line, state, outcome, side, names, reviewFirst } = game;
  const picture = outcome.winner ? pieceIcon(outcome.winner) : icon("draw");
  const title = game.title || (side && outcome.winner === side && t("credit.won"));
  const review = reviewLink(line, side, { outcome, names, game: game.saved });
  if (review && reviewFirst) review.classList.add("primary");
  const why = h(
    "p",
    { class: "why" },
    title && `${sentence(outcomeTitle(outcome))} `,
    outcomeText(outcome),
  );
  const told = extra.flat().some(Boolean);
  const quiet = (/** @type {string} */ name) => ({ icon: name, kind: "quiet" });
  return h(
    "section",
    { class: "card stack tight ending", tabindex: -1, "data-reason": outcome.reason },
    h(
      "div",
      { class: "stack tight gist", "data-first": "" },
      h("h2", { class: "row" }, picture, title || outcomeTitle(outcome)),
      ...(told ? extra : [why]),
      pairs(reviewFirst ? review : again),
    ),
    told && why,
    outcome.reason === "reprieve" &&
      button(t("reprieve.title"), () => openReprieve(state), { icon: "play" }),
    pairs(
      reviewFirst ? again : review,
      linkButton(t("nav.analyse"), analysisHref(line), quiet("search")),
      linkButton(t("play.new"), newGame, quiet("play")),
    ),
  );
}

/**
 * @param {string} settled
 * @param {string[]} results How it may end.
 * @param {(result: string) => unknown} onEnd
 * @param {() => unknown} onPlayOn
 */
export function settledCard(settled, results, onEnd, onPlayOn) {
  return h(
    "section",
    { class: "notice stack tight settled" },
    h("h2", null, t(`settled.${settled}`)),
    h("p", { class: "small" }, t(`settled.${settled}.text`)),
    pairs(
      results.map((result) => button(t(`settled.end-${result}`), () => onEnd(result))),
      button(t("settled.play-on"), onPlayOn, { kind: "primary" }),
    ),
  );
}
