// What a position and its moves are worth, in words, in a list and as labels on the board.
import { h } from "../core/dom.js";
import { movesIn, movesText, number, numberFormat, t } from "../core/i18n.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { button } from "../ui/controls.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { note } from "../ui/layout.js";
import { openReprieve } from "../ui/reprieve.js";

/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {import("../core/types.js").Side} Side */
/** @typedef {{value: import("../core/types.js").Value | null, plies: number | null, within: number | null, score: number | null, forced_captures: number | null}} Evaluation */
/** @typedef {{plies: number | null, moves: Record<string, number>}} Siege The bounds, with this game's history. */
/** @typedef {Evaluation & {source: string, reason: string | null, complete: boolean, moves: (Evaluation & {move: string})[], siege: Siege | null}} Analysis */

/**
 * A move's value for the side that plays it. Its distance counts the move itself.
 * @typedef {{move: string, group: string, title: string, tone: string, sign: string, detail: string, spoken: string}} Rating
 */

/** A move as records write it. @type {(move: string, state: Snapshot) => string} */
export const written = (move, { jumps }) =>
  move in jumps ? `${move.slice(0, 2)}x${move.slice(2)}` : move;

/** @param {number} score */
function inGoats(score) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return numberFormat({ signDisplay: "exceptZero", ...digits })
    .format(score / 100)
    .replace("-", "−");
}

/** The values with which neither side can force a win. @type {unknown[]} */
const HELD = ["draw", "siege", "undecided"];

/** @type {(analysis: Analysis) => number | null} In a siege, the tigers win within so many plies. */
const boundOf = ({ siege, within }) => siege?.plies ?? within;

/**
 * The moves in the server's order, which is best first.
 * @param {Analysis} analysis
 * @param {Side} turn
 * @returns {Rating[]}
 */
export function rate({ moves, siege }, turn) {
  const counts = moves.flatMap(({ forced_captures: count }) => count ?? []);
  const bestCount = turn === "goats" ? Math.min(...counts) : Math.max(...counts);
  const bounds = moves.map(({ move, value, within }) =>
    value === "siege" ? (siege?.moves[move] ?? within) : null,
  );
  // Tigers that have a proved way to win should take it, so their other moves get no tick.
  const proved = turn === "tigers" && bounds.some((bound) => bound !== null);
  return moves.map(({ move, value, plies, score, forced_captures: count }, at) => {
    const bound = bounds[at];
    const group = bound === null ? (value ?? "estimate") : "ban";
    const title = t(`analysis.group-${group}`);
    const plain = { move, group, title, tone: "plain", sign: "", detail: "", spoken: "" };
    if (value === null) {
      const detail = inGoats((score ?? 0) * (turn === "goats" ? 1 : -1));
      return { ...plain, detail, spoken: detail };
    }
    if (HELD.includes(group)) {
      if (count === null) return { ...plain, sign: "•" };
      const cost = Math.abs(count - bestCount);
      if (proved && !cost)
        return { ...plain, sign: "•", title: `${title} · ${t("analysis.no-bound")}` };
      const price = cost ? t(`analysis.cost-${turn}`, { count: cost }) : t("analysis.no-cost");
      const look = cost ? { tone: "poor", sign: "?" } : { sign: "✓" };
      return { ...plain, ...look, title: `${title} · ${price}` };
    }
    const [tone, sign] =
      group === "ban" ? ["warn", "≤"] : value === turn ? ["good", "+"] : ["bad", "−"];
    const distance = bound ?? plies;
    if (distance === null) return { ...plain, tone, sign };
    const detail = number(movesIn(distance + 1));
    return { ...plain, tone, sign, detail, spoken: movesText(distance + 1) };
  });
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 * @returns {{headline: string, facts: string[], meaning?: string}}
 */
export function verdictWords(analysis, { outcome }) {
  const { value, plies, score, moves, forced_captures: count, reason } = analysis;
  if (outcome) return { headline: outcomeTitle(outcome), facts: [outcomeText(outcome)] };
  if (value === null) {
    const leader = Math.abs(score ?? 0) < 20 ? "even" : (score ?? 0) > 0 ? "goats" : "tigers";
    const facts = reason === "out-of-reach" ? [t("analysis.out-of-reach")] : [];
    return { headline: t(`analysis.estimate-${leader}`), facts, meaning: t("analysis.estimate") };
  }
  if (!HELD.includes(value)) {
    const headline = plies
      ? t(`analysis.${value}-in`, { count: movesIn(plies) })
      : t(`value.${value}`);
    return { headline, facts: [] };
  }
  const bound = boundOf(analysis);
  if (bound !== null) {
    const headline = t("analysis.ban-in", { count: movesIn(bound) });
    return { headline, facts: [], meaning: t("analysis.ban") };
  }
  const held = { headline: t(`value.${value}`), meaning: t(`analysis.${value}`) };
  if (count === null) return { ...held, facts: [] };
  const free = moves.filter((each) => each.value === value && each.forced_captures === count);
  const facts = [
    t(count ? "analysis.count" : "analysis.count-none", { count }),
    t("analysis.free", { count: free.length, total: moves.length }),
  ];
  return { ...held, facts };
}

/** What an exact analysis lacks, if anything. @param {Analysis} analysis */
function lack({ source, complete, reason }) {
  if (complete || source !== "tables") return null;
  return t(reason?.startsWith("counts-") ? `analysis.${reason}` : "analysis.incomplete");
}

/**
 * @param {Analysis} analysis
 * @param {Snapshot} state
 */
export function verdict(analysis, state) {
  const { headline, facts } = verdictWords(analysis, state);
  const [winner, source] =
    boundOf(analysis) === null ? [analysis.value, analysis.source] : ["tigers", "bound"];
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
      !state.outcome && h("span", { class: "badge" }, t(`analysis.source-${source}`)),
    ),
    facts.length > 0 && h("p", { class: "small facts" }, facts.join(" ")),
    lack(analysis) && note(lack(analysis)),
    state.outcome?.reason === "reprieve" &&
      button(t("reprieve.title"), () => openReprieve(state), { icon: "play" }),
  ];
}

/**
 * What the verdict and the signs mean, a tap away.
 * @param {Analysis} analysis
 * @param {Snapshot} state
 */
export function explanation(analysis, state) {
  const { meaning } = verdictWords(analysis, state);
  const sentences = [meaning, analysis.value && t("analysis.legend")];
  const paragraphs = sentences.map((text) => text && note(text));
  return (
    !state.outcome && h("details", null, h("summary", null, t("analysis.meaning")), paragraphs)
  );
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
    const text = written(move, state);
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
      h("h3", null, h("span", { class: "sign", "aria-hidden": true }, sign || "~"), title),
      h("div", { class: "chips" }, members.map(chip)),
    );
  });
  const banned =
    state.banned.length > 0 && note(t("analysis.banned", { moves: state.banned.join(", ") }));
  return [groups, banned];
}
