// The puzzles page. /puzzles chooses one, and /puzzles/:id shows it.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { toast } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { linkButton } from "../ui/controls.js";
import { ideaOptions, meter } from "./parts.js";
import { puzzlePage } from "./puzzle.js";
import { keepResult, sendResults } from "./results.js";
import { ask, read } from "./talk.js";

/** @typedef {import("./results.js").Standing} Standing */
/** @typedef {import("./parts.js").Ideas & {standing: Standing, missed: {id: string, name: string, missed: number}[]}} Overview */

const MOST_MISSED = 3;

/** @type {(id: string | null, motif: string | null) => string} */
const address = (id, motif) =>
  `/puzzles${id ? `/${id}` : ""}${motif ? `?motif=${encodeURIComponent(motif)}` : ""}`;

/** @type {(standing: Standing) => string} */
const ownLabel = ({ mistakes }) => `${t("puzzles.own")} (${number(mistakes)})`;

/**
 * @param {Overview} overview
 * @param {string | null} motif
 */
function filter(overview, motif) {
  // The page is drawn anew, so the focus is put back for someone who goes through by arrow keys.
  const onchange = async () => {
    await navigate(address(null, select.value));
    document.getElementById("puzzle-filter")?.focus({ preventScroll: true });
  };
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { id: "puzzle-filter", onchange },
    h("option", { value: "" }, t("puzzles.all")),
    h("option", { value: "own" }, ownLabel(overview.standing)),
    ideaOptions(overview),
  );
  select.value = motif ?? "";
  return h("label", { class: "field" }, t("puzzles.filter"), select);
}

/**
 * @param {HTMLElement} box
 * @param {Standing} standing
 * @param {number} change Of the rating.
 */
function showStanding(box, { rating, solved, total }, change) {
  const sign = change > 0 ? "+" : "−";
  const moved =
    change !== 0 &&
    h(
      "span",
      { class: `mark ${change > 0 ? "good" : "bad"}` },
      ` ${sign}${number(Math.abs(change))}`,
    );
  fill(
    box,
    h(
      "p",
      { class: "row spread" },
      t("puzzles.rating"),
      h("span", { class: "rating" }, h("strong", null, number(rating)), moved),
    ),
    meter(solved, total, t("puzzles.solved", { solved, total })),
  );
}

/** @param {Overview} overview */
function mostMissed({ missed }) {
  const links = missed.slice(0, MOST_MISSED).map(({ id, name, missed: count }) => {
    const link = linkButton(name, address(null, id), { icon: "repeat" });
    link.append(h("span", { class: "muted small" }, t("puzzles.missed", { count })));
    return link;
  });
  const title = h("h2", null, t("puzzles.most-missed"));
  return links.length > 0 && h("section", { class: "card stack tight missed" }, title, links);
}

/**
 * @param {string | null} motif
 * @param {Standing} standing
 */
function whyNone(motif, { later }) {
  if (motif !== "own") return t("puzzles.none");
  return later ? t("puzzles.later", { count: later }) : t("puzzles.no-mistakes");
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, query, root, signal, setTitle }) {
  setTitle(t("puzzles.title"));
  const motif = query.get("motif") || null;
  /** @type {(after: string) => Promise<string | null>} */
  const choose = async (after) => (await read("/next-puzzle", { motif, after })).id;
  await sendResults();
  /** @type {[Overview, string | null]} */
  const [overview, id] = await Promise.all([read("/puzzles"), params.id ?? choose("")]);
  const { standing } = overview;
  const record = h("div", { class: "stack tight" });
  showStanding(record, standing, 0);
  const card = h("div", { class: "card stack" }, record, filter(overview, motif));
  const cards = [card, mostMissed(overview)];
  if (!id) {
    const title = h("h1", null, t("puzzles.title"));
    const why = h("p", null, whyNone(motif, standing));
    return fill(root, h("div", { class: "page narrow stack" }, title, why, cards));
  }

  const puzzle = await read(`/puzzles/${id}`);
  if (signal.aborted) return;
  setAddress(address(id, motif), { replace: true });
  let counted = false;
  /** @param {boolean} solved Only the first result of a visit counts. */
  const count = async (solved) => {
    if (counted) return;
    counted = true;
    const now = await keepResult({ id, solved });
    if (!now) return toast(t("puzzles.unsent"));
    showStanding(record, now, now.rating - standing.rating);
    card.querySelector("[value=own]")?.replaceChildren(ownLabel(now));
  };
  const onNext = async () => {
    await sendResults();
    await navigate(address(await choose(id), motif));
  };
  const onSkip = async () => {
    await ask(`/puzzles/${id}/skip`, undefined);
    await onNext();
  };
  const [onHelp, onSolved] = [() => count(false), () => count(true)];
  fill(root, puzzlePage(puzzle, { signal, onHelp, onSolved, onSkip, onNext }, cards));
}
