// The head of a review: who played, a few figures and one sentence. The rest is a tap away.
import { h } from "../core/dom.js";
import { movesIn, number, numberFormat, t } from "../core/i18n.js";
import { outcomeText, outcomeTitle, rulesText } from "../core/words.js";

/** @typedef {import("./talk.js").GameReview} GameReview */
/** @typedef {import("../core/types.js").Side} Side */

/** @type {Side[]} */
const SIDES = ["goats", "tigers"];

/**
 * A move as a record numbers and writes it.
 * @param {GameReview} data
 * @param {number} ply
 */
export function numbered({ review: { moves }, written }, ply) {
  const { move } = moves[ply - 1];
  return { number: movesIn(ply + Number(moves[0].side === "tigers")), move: written[move] ?? move };
}

/** @type {(value: string, label: string) => HTMLElement} */
const figure = (value, label) => h("div", null, h("dt", null, label), h("dd", null, value));

/** @type {(data: GameReview, side: Side | undefined) => HTMLElement} */
function figures({ review: { accuracy, mistakes, moves } }, side) {
  const sides = side ? [side] : SIDES;
  const shares = sides.map((each) => {
    const { choices, clean } = accuracy[each];
    const share = numberFormat({ style: "percent" }).format(clean / choices);
    return choices > 0 && figure(share, t(side ? "review.accuracy" : `review.accuracy.${each}`));
  });
  const faults = sides.flatMap((each) => mistakes[each]).length;
  /** @type {(count: number, key: string) => HTMLElement} */
  const counted = (count, key) => figure(number(count), t(key, { count }));
  const length = side && counted(movesIn(moves.length), "review.moves");
  const all = [shares, counted(faults, "review.mistakes"), length];
  return h("dl", { class: "review-figures" }, all);
}

/** @type {(data: GameReview, side: Side | undefined) => string} */
function sentence(data, side) {
  const ply = data.costliest[side ?? "both"];
  if (!ply) return t(`review.faultless.${side ?? "both"}`);
  return t(`review.costliest.${data.review.moves[ply - 1].side}`, numbered(data, ply));
}

/** Which moves could only be estimated, if any. @param {GameReview} data */
function estimated(data) {
  const plies = data.review.moves.filter(({ exact }) => !exact).map(({ ply }) => ply);
  if (!plies.length) return null;
  const [first, last] = [plies[0], plies[plies.length - 1]].map(
    (ply) => numbered(data, ply).number,
  );
  const text = t("review.estimated", { first, last });
  return h("p", { class: "small muted review-estimated" }, text);
}

/**
 * @param {GameReview} data
 * @param {ReturnType<typeof import("./review-link.js").readAbout>} about
 */
export function overview(data, about) {
  const { summary, verdict, rules } = data.review;
  const { side, goats, tigers } = about;
  const { outcome } = data;
  const [first, second] = SIDES.map((each) => h("bdi", null, about[each] || t(`side.${each}`)));
  const players = Boolean(goats || tigers) && h("span", null, first, " – ", second);
  const result = h("span", { class: "badge" }, outcome ? outcomeTitle(outcome) : t("review.open"));
  const rest = [outcome && outcomeText(outcome), summary, verdict, t("review.accuracy-means")];
  return h(
    "div",
    { class: "stack tight review-summary" },
    h("div", { class: "row spread" }, h("h1", null, players || t("review.title")), result),
    figures(data, side),
    h(
      "details",
      { class: "small" },
      h("summary", null, sentence(data, side)),
      rest.map((text) => text && h("p", null, text)),
      h("p", { class: "muted" }, rulesText(rules)),
    ),
    estimated(data),
  );
}
