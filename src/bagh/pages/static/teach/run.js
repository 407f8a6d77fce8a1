// A pupil works through a teacher's set, and ends with a summary to show: /set?<a set>.
import { diagram } from "../board/diagram.js";
import { meter } from "../coach/parts.js";
import { goalText, puzzlePage } from "../coach/puzzle.js";
import { keepResult } from "../coach/results.js";
import { addStyles, fill, h } from "../core/dom.js";
import { dateTime, number, t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { currentAddress } from "../core/urls.js";
import { navigate } from "../core/router.js";
import { button, field, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { note } from "../ui/layout.js";
import { readSet, setQuery, teach } from "./set.js";

/** @typedef {import("./set.js").Puzzle} Puzzle */
/** @typedef {"alone" | "helped" | "shown" | "skipped"} Mark */

/**
 * One pupil's way through a set. It is stored at every step, so a reload changes nothing.
 * @typedef {object} Run
 * @property {string} set The set's query.
 * @property {Mark[]} marks Of the puzzles that are finished.
 * @property {Mark} best The best mark that the puzzle in hand can still get.
 * @property {number} round How often the set has been started in this browser.
 * @property {string} name
 * @property {string} time Of the last step.
 */

const KEPT_RUNS = 20;
/** @type {Record<Mark, string>} */
const ICONS = { alone: "check", helped: "bulb", shown: "play", skipped: "close" };

/** @returns {Run[]} */
const runs = () => [pref("set-runs", [])].flat().filter(({ marks }) => marks);

/** @type {(set: string, round: number) => Run} */
const newRun = (set, round) => ({ set, marks: [], best: "alone", round, name: "", time: "" });

/** @param {Run} run */
function store(run) {
  const others = runs().filter(({ set }) => set !== run.set);
  setPref("set-runs", [...others, run].slice(-KEPT_RUNS));
}

const redraw = () => navigate(currentAddress().address, { replace: true });

/**
 * @param {Run} run
 * @param {Puzzle[]} puzzles
 * @param {string} title
 */
function summary(run, puzzles, title) {
  const name = h("input", {
    value: run.name,
    maxlength: 60,
    oninput: () => store({ ...run, name: name.value }),
  });
  const rows = puzzles.map((puzzle, at) => {
    const mark = run.marks[at];
    const result = h("strong", { class: "row" }, icon(ICONS[mark]), t(`set.mark.${mark}`));
    const goal = note(`${number(at + 1)}. ${goalText(puzzle)}`);
    const words = h("div", null, result, goal);
    return h("li", { "data-mark": mark }, diagram(puzzle.start.state.fen), words);
  });
  const again = async () => {
    if (!(await confirmDialog({ title: t("set.again"), text: t("set.again-text") }))) return;
    store(newRun(run.set, run.round + 1));
    await redraw();
  };
  const solved = run.marks.filter((mark) => mark === "alone").length;
  const when = `${dateTime(run.time)} · ${t("set.round", { round: run.round })}`;
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", null, title),
    h("p", { class: "set-score" }, t("set.score", { solved, total: puzzles.length })),
    note(when, " · ", t("set.show")),
    field(t("paper.name"), name),
    h("ol", { class: "set-summary" }, rows),
    h(
      "div",
      { class: "row screen-only" },
      button(t("paper.print"), () => print(), { icon: "download" }),
      button(t("set.again"), again, { icon: "repeat" }),
      linkButton(t("lessons.to-puzzles"), "/puzzles", { icon: "puzzle" }),
    ),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  const set = readSet(query);
  const title = set.title || t("set.title");
  setTitle(title);
  /** @type {[Puzzle[], unknown]} */
  const [puzzles] = await Promise.all([
    teach("/set", { ids: set.ids }),
    addStyles("teach/teach.css"),
  ]);
  if (signal.aborted) return;
  const key = setQuery(set);
  const run = runs().find((each) => each.set === key) ?? newRun(key, 1);
  const at = run.marks.length;
  if (at >= puzzles.length) return fill(root, summary(run, puzzles, title));

  const { id, difficulty } = puzzles[at];
  const finished = () => run.marks.length > at;
  /** @param {boolean} solved A teacher's own position has no difficulty, and moves no rating. */
  const rate = (solved) => difficulty && run.best === "alone" && keepResult({ id, solved });
  /** @param {Mark} mark */
  const finish = (mark) => {
    if (finished()) return;
    run.marks.push(mark);
    store({ ...run, best: "alone", time: new Date().toISOString() });
  };
  const options = {
    signal,
    /** @param {import("../coach/exercise.js").Help} help */
    onHelp(help) {
      if (finished()) return;
      rate(false);
      run.best = help === "solution" || run.best === "shown" ? "shown" : "helped";
      store(run);
    },
    onSolved() {
      if (!finished()) rate(true);
      finish(run.best);
    },
    onSkip() {
      finish("skipped");
      return redraw();
    },
    onNext: redraw,
    nextLabel: t(at + 1 < puzzles.length ? "puzzles.next" : "set.finish"),
  };
  const place = t("set.place", { title, at: at + 1, total: puzzles.length });
  const progress = h("div", { class: "card set-place" }, meter(at, puzzles.length, place));
  fill(root, puzzlePage(puzzles[at], options, progress));
}
