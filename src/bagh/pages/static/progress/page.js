// Progress on one page: a few figures, then results, accuracy, the ideas missed and the days played.
import { sendResults } from "../coach/results.js";
import { ask, read } from "../coach/talk.js";
import { about } from "../core/about.js";
import { get } from "../core/api.js";
import { addStyles, fill, h } from "../core/dom.js";
import { number, percent, t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { card, note, showPage } from "../ui/layout.js";
import { timeZone } from "../ui/suggestion.js";
import { accuracyChart, accuracyOf, calendar } from "./charts.js";
import { mostMissed } from "./missed.js";
import { resultsCard } from "./results.js";

/** @typedef {import("./charts.js").Accuracy} Accuracy */
/** @typedef {{days: string[], streak: number, accuracy: Accuracy[], unreviewed: object[]}} Report */

/** The figure at the top is of so many of the latest games. */
const RECENT = 5;

/** @type {(figure: string, label: string) => HTMLElement} */
const figure = (figure, label) =>
  h("p", { class: "card" }, h("strong", null, figure), " ", h("span", { class: "small" }, label));

/** @type {(report: Report, rating: number) => HTMLElement[]} */
function figures({ streak, accuracy }, rating) {
  const recent = accuracy.filter(({ assisted }) => !assisted).slice(-RECENT);
  return [
    figure(number(streak), t("progress.streak", { count: streak })),
    figure(recent.length ? percent(accuracyOf(recent)) : "–", t("progress.recent")),
    figure(number(rating), t("progress.rating")),
  ];
}

/** @type {(report: Report, status: string) => import("../core/dom.js").Child} */
function accuracyCard({ accuracy }, status) {
  const helped = accuracy.some(({ assisted }) => assisted) && t("progress.rings");
  return [
    h("h2", null, t("progress.accuracy")),
    accuracy.length > 0 && accuracyChart(accuracy),
    note(t("progress.accuracy-text"), " ", helped),
    status && h("p", { class: "small" }, status),
  ];
}

/**
 * Review the finished games that have no accuracy yet. One that cannot be reviewed now is left for
 * the next visit.
 * @param {object[]} games
 * @param {AbortSignal} signal
 */
async function reviewAll(games, signal) {
  for (const game of games) {
    if (!signal.aborted) await ask("/review", game).catch(() => {});
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show(visit) {
  const { signal } = visit;
  const [top, accuracy, missed] = ["figures", "card stack tight accuracy", ""].map((name) =>
    h("section", { class: name }),
  );

  /** @param {boolean} reviewed */
  async function draw(reviewed) {
    /** @type {[Report, any]} */
    const [report, puzzles] = await Promise.all([get("/progress", timeZone()), read("/puzzles")]);
    const count = report.unreviewed.length;
    const status = count
      ? t(reviewed ? "progress.unreviewed" : "progress.reviewing", { count })
      : "";
    fill(top, figures(report, puzzles.standing.rating));
    fill(accuracy, accuracyCard(report, status));
    fill(missed, mostMissed(puzzles.missed));
    missed.hidden = !missed.firstChild;
    return report;
  }

  await sendResults();
  const [report, results] = await Promise.all([
    draw(false),
    get("/results", { rules: about.rules }),
    addStyles("progress/progress.css"),
  ]);
  const days = card(t("progress.days", { count: report.days.length }), calendar(report.days));
  const cards = [resultsCard(results), accuracy, missed, days];
  const carry = h("p", { class: "small" }, h("a", { href: "/games" }, t("progress.carry")));
  showPage(visit, "narrow progress", t("progress.title"), top, cards, carry);
  if (!report.unreviewed.length) return;
  reviewAll(report.unreviewed, signal)
    .then(() => (signal.aborted ? null : draw(true)))
    .catch(showError);
}
