// What the game panel says when a game ends, and when it settles.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { openReprieve } from "../ui/reprieve.js";
import { reviewLink } from "./saved.js";

/**
 * @param {object} game
 * @param {import("../core/types.js").Line} game.line
 * @param {import("../core/types.js").Snapshot} game.state
 * @param {import("../core/types.js").Outcome} game.outcome
 * @param {import("../core/types.js").Seat | null} game.side The reader's own.
 * @param {import("../core/dom.js").Child} again The button for another game like this one.
 * @param {string} newGame The address at which a new game is set up.
 */
export function endCard({ line, state, outcome, side }, again, newGame) {
  const picture = outcome.winner ? pieceIcon(outcome.winner) : icon("draw");
  return h(
    "section",
    { class: "card stack tight ending", tabindex: -1, "data-reason": outcome.reason },
    h("h2", { class: "row" }, picture, outcomeTitle(outcome)),
    h("p", null, outcomeText(outcome)),
    outcome.reason === "reprieve" &&
      button(t("reprieve.title"), () => openReprieve(state), { icon: "play" }),
    h(
      "div",
      { class: "pairs" },
      again,
      reviewLink(line, side),
      linkButton(t("nav.analyse"), analysisHref(line), { icon: "search" }),
      linkButton(t("play.new"), newGame, { icon: "play" }),
    ),
  );
}

/**
 * @param {string} settled
 * @param {boolean} draw Whether the opponent would agree to one.
 * @param {(result: string) => unknown} onEnd
 * @param {() => unknown} onPlayOn
 */
export function settledCard(settled, draw, onEnd, onPlayOn) {
  const results = [draw && "draw", settled === "siege" && "tigers"].filter(
    (each) => each !== false,
  );
  return h(
    "section",
    { class: "notice stack tight settled" },
    h("h2", null, t(`settled.${settled}`)),
    h("p", { class: "small" }, t(`settled.${settled}.text`)),
    h(
      "div",
      { class: "pairs" },
      results.map((result) => button(t(`settled.end-${result}`), () => onEnd(result))),
      button(t("settled.play-on"), onPlayOn, { kind: "primary" }),
    ),
  );
}
