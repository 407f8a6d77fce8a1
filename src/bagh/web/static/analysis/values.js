// What a position and its moves are worth, in words, in a list and as labels on the board.
import { h } from "../core/dom.js";
import { number, numberFormat, t } from "../core/i18n.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { button } from "../ui/controls.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { openReprieve } from "../ui/reprieve.js";

/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {{value: import("../core/types.js").Value | null, plies: number | null, score: number | null}} Evaluation */
/** @typedef {{safe_moves: number, plies: number | null, moves: Record<string, number>, searched: boolean}} Siege */
/** @typedef {Evaluation & {source: string, moves: (Evaluation & {move: string})[], siege: Siege | null}} Analysis */

/**
 * A move's worth for the side that plays it. Its distance counts the move itself.
 * @typedef {{move: string, group: string, tone: string, sign: string, detail: string, spoken: string}} Rating
 */

/** @param {number} score */
function inGoats(score) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return numberFormat({ signDisplay: "exceptZero", ...digits })
    .format(score / 100)
    .replace("-", "−");
}

/**
 * @param {Analysis} analysis
 * @param {import("../core/types.js").Side} turn
 * @returns {Rating[]}
 */
export function rate({ moves, siege }, turn) {
  return moves.map(({ move, value, plies, score }) => {
    if (value === null) {
      const detail = inGoats((score ?? 0) * (turn === "goats" ? 1 : -1));
      return { move, group: "estimate", tone: "plain", sign: "", detail, spoken: detail };
    }
    const byBan = value === "siege" ? siege?.moves[move] : undefined;
    const distance = byBan ?? plies;
    const detail = distance === null ? "" : number(distance + 1);
    const spoken = distance === null ? "" : t("analysis.plies", { count: distance + 1 });
    if (byBan !== undefined) return { move, group: "ban", tone: "warn", sign: "≤", detail, spoken };
    if (value === "siege" || value === "draw") {
      return {
        move,
        group: value,
        tone: "plain",
        sign: value === "draw" ? "=" : "≈",
        detail,
        spoken,
      };
    }
    const wins = value === turn;
    return {
      move,
      group: value,
      tone: wins ? "good" : "bad",
      sign: wins ? "+" : "−",
      detail,
      spoken,
    };
  });
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 * @returns {string[]} A headline, then sentences.
 */
export function verdictWords({ value, plies, score, siege }, { outcome, turn }) {
  if (outcome) return [outcomeTitle(outcome), outcomeText(outcome)];
  if (value === null) {
    const leader = Math.abs(score ?? 0) < 20 ? "even" : (score ?? 0) > 0 ? "goats" : "tigers";
    return [t(`analysis.estimate-${leader}`, { score: inGoats(Math.abs(score ?? 0)) })];
  }
  if (value === "draw") return [t("value.draw"), t("analysis.draw")];
  if (value !== "siege")
    return [plies ? t(`analysis.${value}-in`, { count: plies }) : t(`value.${value}`)];
  const room = siege ? [t(`analysis.safe-${turn}`, { count: siege.safe_moves })] : [];
  if (siege?.plies == null) return [t("value.siege"), t("analysis.siege"), ...room];
  return [t("analysis.ban-in", { count: siege.plies }), t("analysis.ban"), ...room];
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 */
export function verdict(analysis, state) {
  const [headline, ...sentences] = verdictWords(analysis, state);
  const winner = analysis.siege?.plies == null ? analysis.value : "tigers";
  const picture =
    winner === "goats" || winner === "tigers"
      ? pieceIcon(winner)
      : icon(winner === "siege" ? "clock" : winner ? "draw" : "chart");
  return [
    h(
      "div",
      { class: "headline" },
      picture,
      h("h2", null, headline),
      !state.outcome && h("span", { class: "badge" }, t(`analysis.source-${analysis.source}`)),
    ),
    sentences.map((sentence, n) =>
      h("p", { class: n ? "small safe-moves" : "small muted" }, sentence),
    ),
    state.outcome?.reason === "reprieve" &&
      button(t("reprieve.title"), () => openReprieve(state), { icon: "play" }),
  ];
}

/**
 * @param {Rating[]} ratings
 * @param {Snapshot} state
 * @param {{play: (move: string) => void, point: (rating: Rating | null) => void}} actions
 */
export function moveGroups(ratings, state, { play, point }) {
  /** @param {Rating} rating */
  function chip(rating) {
    const { move, sign, detail, spoken, group } = rating;
    const text = move in state.jumps ? `${move.slice(0, 2)}x${move.slice(2)}` : move;
    const [enter, leave] = [() => point(rating), () => point(null)];
    const events = {
      onclick: () => play(move),
      onpointerenter: enter,
      onfocus: enter,
      onpointerleave: leave,
      onblur: leave,
    };
    const label = [text, t(`analysis.group-${group}`), spoken].filter(Boolean).join(", ");
    return h(
      "button",
      { type: "button", class: "chip", "data-move": move, "aria-label": label, ...events },
      text,
      detail && h("b", { "aria-hidden": true }, sign + detail),
    );
  }
  const groups = [...new Set(ratings.map(({ group }) => group))].map((group) => {
    const members = ratings.filter((rating) => rating.group === group);
    const { tone, sign } = members[0];
    return h(
      "section",
      { class: `group ${tone}`, "data-group": group },
      h(
        "h3",
        null,
        h("span", { class: "sign", "aria-hidden": true }, sign || "?"),
        t(`analysis.group-${group}`),
      ),
      h("div", { class: "chips" }, members.map(chip)),
    );
  });
  const banned =
    state.banned.length > 0 &&
    h("p", { class: "small muted" }, t("analysis.banned", { moves: state.banned.join(", ") }));
  const distances = ratings.some(({ sign, detail }) => sign && detail);
  return [groups, banned, distances && h("p", { class: "small muted" }, t("analysis.legend"))];
}
