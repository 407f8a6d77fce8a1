// The end of a saved game: what the player achieved, and one next step.
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { sentence, t } from "../core/i18n.js";
import { lineOf } from "../core/line.js";
import { setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { button } from "../ui/controls.js";
import { startGame } from "../ui/game-setup.js";
import { endCard } from "./cards.js";
import { bestText, duelTable, goatsText } from "./duel.js";
import { marksText, opponent, playerName } from "./words.js";

/** @typedef {import("./types.js").SavedGame} SavedGame */
/** @typedef {import("./types.js").Credit} Credit */

/** @param {number | null} count */
const moves = (count) => t("moves.count", { count });

/** @param {import("./types.js").Par} par */
function parText({ games, wins, draws, moves_to_win: toWin, moves_lasted: lasted }) {
  if (2 * wins >= games) return t("credit.par-win", { wins, games, moves: moves(toWin) });
  if (2 * (wins + draws) >= games) return t("credit.par-hold", { held: wins + draws, games });
  return t(wins ? "credit.par-mixed" : "credit.par-last", { wins, games, moves: moves(lasted) });
}

/** @type {(game: SavedGame, credit: Credit) => string} */
function recordText(game, { best, new_best: newBest }) {
  if (game.assisted) return t("credit.no-record", { marks: marksText(game) });
  if (newBest) return t(best ? "credit.new-best" : "credit.first-best");
  return best ? t("credit.best", { result: bestText(game.side, best) }) : "";
}

/** @type {(game: SavedGame, credit: Credit) => HTMLElement | false} */
function achievement(game, credit) {
  const { side, goats, level } = game;
  if (side === "both" || !goats.moves) return false;
  const facts = [
    (side === "tigers" || goats.winner !== "tigers") && sentence(moves(goats.moves)),
    side === "goats"
      ? t("credit.kept", { count: credit.goats_kept })
      : t("credit.captured", { count: goats.goats_lost }),
  ];
  return h(
    "p",
    { class: "credit" },
    facts.filter(Boolean).join(" "),
    " ",
    level !== null && h(credit.new_best ? "strong" : "span", null, recordText(game, credit)),
    credit.par && ` ${parText(credit.par)}`,
  );
}

/** @param {SavedGame} game */
function titleOf(game) {
  const { side, goats, duel } = game;
  if (duel?.score === 0.5) return t("duel.tied");
  if (duel?.score != null) {
    const winner = duel.score ? "goats" : "tigers";
    if (side === "both") return t("duel.won-by", { name: playerName(game, winner) });
    return t(side === winner ? "duel.won" : "duel.lost");
  }
  const lasted = side === "goats" && goats.winner === "tigers" && goats.moves > 0;
  return lasted ? t("credit.lasted", { moves: moves(goats.moves) }) : "";
}

/** @type {(game: SavedGame, credit: Credit) => import("../core/dom.js").Child} */
function summaryOf(game, credit) {
  const { duel, goats } = game;
  if (!duel) return achievement(game, credit);
  if (!duel.to_beat)
    return game.side === "goats" && game.level
      ? achievement(game, credit)
      : h("p", null, t("duel.halfway", { result: goatsText(goats) }));
  const table = duelTable([
    { name: playerName(game, "tigers"), goats: duel.to_beat },
    { name: playerName(game, "goats"), goats },
  ]);
  const lost = duel.score === Number(game.side === "tigers");
  const noted = game.level !== null && (game.assisted || (credit.new_best && !lost));
  return [table, noted && h("p", { class: "credit" }, recordText(game, credit))];
}

/**
 * Another game on the same terms. People swap sides, unless a duel has just swapped them.
 * @param {SavedGame} game
 * @param {{level?: number | null, duel?: boolean}} [terms]
 */
function playAgain(game, { level = game.level, duel = Boolean(game.duel) } = {}) {
  const { kind, clock, names } = game;
  const swap = game.duel?.game === 2 || (kind !== "computer" && !game.duel);
  const between = kind !== "computer" && {
    names: swap ? { goats: names.tigers, tigers: names.goats } : names,
    clock: clock && { seconds: clock.seconds, increment: clock.increment },
    by_message: kind === "message",
  };
  const side = swap && game.side !== "both" ? opponent(game.side) : game.side;
  return startGame(lineOf(game, game.given), side, level, { duel, ...between });
}

/** @type {(game: SavedGame, step: Credit["step"]) => HTMLElement | false} */
function nextGame(game, step) {
  const look = { icon: "repeat", kind: step === "review" ? "" : "primary" };
  const level = (game.level ?? 0) + 1;
  async function second() {
    await navigate(`/play/${(await post(`/games/${game.id}/second-game`)).id}`);
  }
  function harder() {
    setPref("level", level);
    return playAgain(game, { level });
  }
  if (step === "second-game") return button(t("duel.second"), second, look);
  if (step === "next-level") return button(t("credit.next-level", { level }), harder, look);
  if (step === "duel") return button(t("credit.duel"), () => playAgain(game, { duel: true }), look);
  const label = t(step === "unaided" ? "credit.unaided" : "play.again");
  return game.kind !== "imported" && button(label, () => playAgain(game), look);
}

/** Null while the game goes on. @param {SavedGame} game */
export function endingOf(game) {
  const { outcome, credit } = game;
  if (!outcome || !credit) return null;
  const told = { saved: game.id, title: titleOf(game), reviewFirst: credit.step === "review" };
  return endCard(
    { ...game, ...told, outcome, line: lineOf(game) },
    nextGame(game, credit.step),
    game.kind === "computer" ? "/?new" : "/friend",
    summaryOf(game, credit),
  );
}
