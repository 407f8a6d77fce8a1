// Accuracy game by game, and the last weeks' days.
import { h, s } from "../core/dom.js";
import { date, number, percent, t } from "../core/i18n.js";

/** @typedef {{played: number, choices: number, clean: number, assisted: boolean}} Accuracy */

const PLOT = { left: 40, right: 312, top: 10, bottom: 110 };
const MOST_GAMES = 30;
const WEEKS = 5;

/** The share of the real choices in some games that cost nothing. @param {Accuracy[]} games */
export function accuracyOf(games) {
  const sum = (/** @type {"clean" | "choices"} */ part) =>
    games.reduce((total, game) => total + game[part], 0);
  return sum("clean") / sum("choices");
}

/** A game with help is a ring, and stays off the line. @param {Accuracy[]} all */
export function accuracyChart(all) {
  const { left, right, top, bottom } = PLOT;
  const games = all.slice(-MOST_GAMES);
  const height = (/** @type {number} */ share) => bottom - share * (bottom - top);
  const dots = games.map((game, at) => ({
    ...game,
    x: left + ((at + 0.5) * (right - left)) / games.length,
    y: height(accuracyOf([game])),
  }));
  const scale = [0, 0.5, 1].map((share) => [
    s("path", { class: "rule-line", d: `M${left} ${height(share)}H${right}` }),
    s("text", { x: left - 4, y: height(share) + 4, "text-anchor": "end" }, percent(share)),
  ]);
  const line = dots.filter(({ assisted }) => !assisted).map(({ x, y }) => `${x},${y}`);
  const [first, last] = [games[0], games[games.length - 1]].map(({ played }) =>
    date(new Date(1000 * played)),
  );
  const shares = games.map((game) => percent(accuracyOf([game]))).join(", ");
  return s(
    "svg",
    {
      class: "accuracy-chart",
      viewBox: "0 0 320 130",
      role: "img",
      "aria-label": t("progress.chart", { shares }),
    },
    scale,
    s("polyline", { points: line.join(" ") }),
    dots.map(({ x, y, assisted }) =>
      s("circle", { cx: x, cy: y, r: 3.5, class: assisted ? "assisted" : null }),
    ),
    s("text", { x: left, y: bottom + 17 }, first),
    last !== first && s("text", { x: right, y: bottom + 17, "text-anchor": "end" }, last),
  );
}

/** A row for each week, ending today. @param {string[]} played Dates such as 2026-01-31. */
export function calendar(played) {
  const now = new Date();
  const cells = Array.from({ length: 7 * WEEKS }, (_, at) => {
    const parts = /** @type {const} */ ([
      now.getFullYear(),
      now.getMonth(),
      now.getDate() + at + 1 - 7 * WEEKS,
    ]);
    const on = played.includes(new Date(Date.UTC(...parts)).toISOString().slice(0, 10));
    const day = new Date(...parts);
    const spoken = on && h("span", { class: "visually-hidden" }, date(day));
    const shown = h("span", { "aria-hidden": true }, number(day.getDate()));
    return h("li", { class: on ? "played" : null, "aria-hidden": !on }, shown, spoken);
  });
  return h("ol", { class: "calendar" }, cells);
}
