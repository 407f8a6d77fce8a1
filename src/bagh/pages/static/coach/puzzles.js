// The puzzles page. /puzzles chooses one, /puzzles/:id shows it, and /puzzles/daily is today's.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { toast } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { mostMissed } from "../progress/missed.js";
import { field } from "../ui/controls.js";
import { today } from "../ui/suggestion.js";
import { ideaOptions, meter } from "./parts.js";
import { puzzlePage } from "./puzzle.js";
import { keepResult, sendResults } from "./results.js";
import { ask, read } from "./talk.js";

/** @typedef {import("./results.js").Standing} Standing */
/** @typedef {import("./parts.js").Ideas & {standing: Standing, missed: import("../progress/missed.js").Missed[]}} Overview */

/** @typedef {Record<"motif" | "side" | "phase", string | null>} Filter */

/** @type {(id: string | null, filter: Partial<Filter>) => string} */
function address(id, filter) {
  const chosen = Object.entries(filter).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `/puzzles${id ? `/${id}` : ""}${chosen.length ? `?${new URLSearchParams(chosen)}` : ""}`;
}

/** @type {(standing: Standing) => string} */
const ownLabel = ({ mistakes }) => `${t("puzzles.own")} (${number(mistakes)})`;

/**
 * @param {Overview} overview
 * @param {Filter} filter
 */
function filters(overview, filter) {
  /** @type {(value: string, label: string) => HTMLElement} */
  const option = (value, label) => h("option", { value }, label);
  /** @type {(name: keyof Filter, ...options: import("../core/dom.js").Child[]) => HTMLElement} */
  function list(name, ...options) {
    const id = `puzzle-${name}`;
    const select = h("select", { id }, option("", t("puzzles.all")), ...options);
    select.value = filter[name] ?? "";
    // The page is drawn anew, so the focus is put back for someone who goes through by arrow keys.
    select.addEventListener("change", async () => {
      await navigate(address(null, { ...filter, [name]: select.value }));
      document.getElementById(id)?.focus({ preventScroll: true });
    });
    return field(t(`puzzles.by-${name}`), select);
  }
  const sides = ["goats", "tigers"].map((side) => option(side, t(`side.${side}`)));
  const phases = ["placement", "sliding"].map((phase) => option(phase, t(`puzzles.${phase}`)));
  return [
    list("motif", option("own", ownLabel(overview.standing)), ideaOptions(overview)),
    filter.motif !== "own" &&
      h("div", { class: "pairs" }, list("side", sides), list("phase", phases)),
  ];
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
  const filter = {
    motif: query.get("motif") || null,
    side: query.get("side") || null,
    phase: query.get("phase") || null,
  };
  /** @type {(after: string) => Promise<string | null>} */
  const choose = async (after) => (await read("/next-puzzle", { ...filter, after })).id;
  const daily = params.id === "daily";
  await sendResults();
  const asked = daily ? today().then(({ puzzle }) => puzzle) : (params.id ?? choose(""));
  /** @type {[Overview, string | null]} */
  const [overview, id] = await Promise.all([read("/puzzles"), asked]);
  const { standing } = overview;
  const record = h("div", { class: "stack tight" });
  showStanding(record, standing, 0);
  const card = h("div", { class: "card stack" }, record, filters(overview, filter));
  const cards = [card, mostMissed(overview.missed)];
  if (!id) {
    const title = h("h1", null, t("puzzles.title"));
    const why = h("p", null, whyNone(filter.motif, standing));
    return fill(root, h("div", { class: "page narrow stack" }, title, why, cards));
  }

  const puzzle = await read(`/puzzles/${id}`);
  if (signal.aborted) return;
  if (!daily) setAddress(address(id, filter), { replace: true });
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
    await navigate(address(await choose(id), filter));
  };
  const onSkip = async () => {
    await ask(`/puzzles/${id}/skip`, undefined);
    await onNext();
  };
  const [onHelp, onSolved] = [() => count(false), () => count(true)];
  const caption = daily ? t("puzzles.daily") : undefined;
  fill(root, puzzlePage(puzzle, { signal, caption, onHelp, onSolved, onSkip, onNext }, cards));
}
