// A tournament's terms, its progress and its results as words.
import { number, t } from "../core/i18n.js";
import { termsText } from "../online/words.js";

/** @typedef {import("./types.js").Tournament} Tournament */

/** @param {Tournament} tournament */
export function formatText(tournament) {
  const { status, all_play_all, duels, planned_rounds } = tournament;
  const system = t(all_play_all ? "tournament.all-play-all" : "tournament.swiss");
  return [
    t("tournament.rounds-count", { count: planned_rounds }),
    ...(status === "open" && tournament.players.length < 2 ? [] : [system]),
    t(duels ? "tournament.duels" : "tournament.single-games"),
    termsText(tournament),
  ].join(" · ");
}

/** @param {Tournament} tournament */
export function progressText({ status, rounds, planned_rounds: total, players }) {
  if (status === "open") return t("tournament.joined", { count: players.length });
  if (status === "over") return t("tournament.over");
  const key = rounds.at(-1)?.finished ? "tournament.round-over" : "tournament.round-of";
  return t(key, { number: rounds.length, total });
}

/** @param {number} score */
export const scoreText = (score) => (score === 0.5 ? "½" : number(score));
