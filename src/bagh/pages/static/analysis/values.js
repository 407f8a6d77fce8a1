// What a position and its moves are worth, in words, in a list and as labels on the board.
import { h } from "../core/dom.js";
import { number, numberFormat, t } from "../core/i18n.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { button } from "../ui/controls.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { openReprieve } from "../ui/reprieve.js";

/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {{value: import("../core/types.js").Value | "undecided" | null, plies: number | null, score: number | null, forced_captures: number | null}} Evaluation */
/** @typedef {{safe_moves: number, plies: number | null, moves: Record<string, number>}} Siege */
/** @typedef {Evaluation & {source: string, reason: string | null, complete: boolean, moves: (Evaluation & {move: string})[], siege: Siege | null}} Analysis */

/**
 * A move's value for the side that plays it. Its distance counts the move itself.
 * @typedef {{move: string, group: string, title: string, tone: string, sign: string, detail: string, spoken: string}} Rating
 */

/** @param {number} score */
function inGoats(score) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return numberFormat({ signDisplay: "exceptZero", ...digits })
    .format(score / 100)
    .replace("-", "−");
}

/** @type {Record<string, string>} The values with which neither side can force a win. */
const HELD_SIGNS = { draw: "=", siege: "≈", undecided: "∞" };

/**
 * The moves in the server's order, which is best first.
 * @param {Analysis} analysis
 * @param {import("../core/types.js").Side} turn
 * @returns {Rating[]}
 */
export function rate({ moves, siege }, turn) {
  const counts = moves.flatMap(({ forced_captures: count }) => count ?? []);
  const bestCount = turn === "goats" ? Math.min(...counts) : Math.max(...counts);
  return moves.map(({ move, value, plies, score, forced_captures: count }) => {
    const byBan = value === "siege" ? siege?.moves[move] : undefined;
    const group = byBan === undefined ? (value ?? "estimate") : "ban";
    const title = t(`analysis.group-${group}`);
    const plain = { move, group, title, tone: "plain", sign: "", detail: "", spoken: "" };
    if (value === null) {
      const detail = inGoats((score ?? 0) * (turn === "goats" ? 1 : -1));
      return { ...plain, detail, spoken: detail };
    }
    if (group in HELD_SIGNS) {
      const held = { ...plain, sign: HELD_SIGNS[group] };
      if (count == null) return held;
      const counted = `${title} · ${t("analysis.captures", { count })}`;
      const tone = count === bestCount ? "plain" : "poor";
      return { ...held, tone, title: counted, detail: number(count) };
    }
    const [tone, sign] =
      group === "ban" ? ["warn", "≤"] : value === turn ? ["good", "+"] : ["bad", "−"];
    const distance = byBan ?? plies;
    if (distance === null) return { ...plain, tone, sign };
    const spoken = t("analysis.plies", { count: distance + 1 });
    return { ...plain, tone, sign, detail: number(distance + 1), spoken };
  });
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 * @returns {{headline: string, facts: string[], meaning?: string}}
 */
export function verdictWords(analysis, { outcome, turn }) {
  const { value, plies, score, siege, forced_captures: count, reason } = analysis;
  if (outcome) return { headline: outcomeTitle(outcome), facts: [], meaning: outcomeText(outcome) };
  if (value === null) {
    const leader = Math.abs(score ?? 0) < 20 ? "even" : (score ?? 0) > 0 ? "goats" : "tigers";
    const headline = t(`analysis.estimate-${leader}`, { score: inGoats(Math.abs(score ?? 0)) });
    return { headline, facts: reason === "out-of-reach" ? [t("analysis.out-of-reach")] : [] };
  }
  if (!(value in HELD_SIGNS)) {
    const headline = plies ? t(`analysis.${value}-in`, { count: plies }) : t(`value.${value}`);
    return { headline, facts: [] };
  }
  const facts = [
    ...(count == null ? [] : [t(count ? "analysis.count" : "analysis.count-none", { count })]),
    ...(siege ? [t(`analysis.safe-${turn}`, { count: siege.safe_moves })] : []),
  ];
  return siege?.plies == null
    ? { headline: t(`value.${value}`), facts, meaning: t(`analysis.${value}`) }
    : { headline: t("analysis.ban-in", { count: siege.plies }), facts, meaning: t("analysis.ban") };
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 */
export function verdict(analysis, state) {
  const { headline, facts, meaning } = verdictWords(analysis, state);
  const winner = analysis.siege?.plies == null ? analysis.value : "tigers";
  const picture =
    winner === "goats" || winner === "tigers"
      ? pieceIcon(winner)
      : icon(winner === "draw" ? "draw" : winner ? "clock" : "chart");
  return [
    h(
      "div",
      { class: "headline" },
      picture,
      h("h2", null, headline),
      !state.outcome && h("span", { class: "badge" }, t(`analysis.source-${analysis.source}`)),
    ),
    facts.length > 0 && h("p", { class: "small facts" }, facts.join(" ")),
    meaning && h("p", { class: "small muted" }, meaning),
    !analysis.complete &&
      analysis.value &&
      h("p", { class: "small muted" }, t("analysis.incomplete")),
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
    const { move, sign, detail, spoken, title } = rating;
    const text = move in state.jumps ? `${move.slice(0, 2)}x${move.slice(2)}` : move;
    const [enter, leave] = [() => point(rating), () => point(null)];
    const events = {
      onclick: () => play(move),
      onpointerenter: enter,
      onfocus: enter,
      onpointerleave: leave,
      onblur: leave,
    };
    const label = [text, title, spoken].filter(Boolean).join(", ");
    return h(
      "button",
      { type: "button", class: "chip", "data-move": move, "aria-label": label, ...events },
      text,
      spoken && h("b", { "aria-hidden": true }, sign + detail),
    );
  }
  const groups = [...new Set(ratings.map(({ title }) => title))].map((title) => {
    const members = ratings.filter((rating) => rating.title === title);
    const { group, tone, sign } = members[0];
    return h(
      "section",
      { class: `group ${tone}`, "data-group": group },
      h("h3", null, h("span", { class: "sign", "aria-hidden": true }, sign || "?"), title),
      h("div", { class: "chips" }, members.map(chip)),
    );
  });
  const banned =
    state.banned.length > 0 &&
    h("p", { class: "small muted" }, t("analysis.banned", { moves: state.banned.join(", ") }));
  const legend = [
    ratings.some(({ sign, spoken }) => sign && spoken) && t("analysis.legend"),
    ratings.some(({ group, detail }) => group in HELD_SIGNS && detail) &&
      t("analysis.legend-count"),
  ];
  return [groups, banned, legend.map((text) => text && h("p", { class: "small muted" }, text))];
}
