// One puzzle on a board, as the puzzles page and a teacher's set both show it.
import { about } from "../core/about.js";
import { fill, h, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { outcomeText, rulesText } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { Exercise } from "./exercise.js";
import { boardPage, taskHeading } from "./parts.js";

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {import("./talk.js").Stage} start
 * @property {string} goal
 * @property {number} length
 * @property {number | null} difficulty
 * @property {string | null} ending
 * @property {{id: string, name: string}[]} motifs
 * @property {string | null} played
 * @property {string} mark
 */

/** @type {(puzzle: Puzzle) => string} */
export const goalText = ({ goal, length, played, mark }) =>
  t(`puzzles.goal.${goal}`, { count: length, move: played + mark });

/** @param {Puzzle} puzzle */
export function gradeText({ difficulty, played, start }) {
  const source = played ? t("puzzles.from-game") : null;
  const grade = difficulty ? t("puzzles.difficulty", { difficulty }) : source;
  const { rules } = start.line;
  return [grade, rules !== about.rules && rulesText(rules)].filter(Boolean).join(" · ");
}

/**
 * What is told only once the puzzle is solved.
 * @param {Puzzle} puzzle
 * @param {import("./talk.js").Stage} end
 */
function debrief({ ending, motifs }, { line, state }) {
  const links = motifs.map(({ id, name }) =>
    h("a", { class: "badge", href: `/puzzles?motif=${id}` }, name),
  );
  const point = state.outcome
    ? outcomeText(state.outcome)
    : ending && t(`puzzles.ending.${ending}`);
  const look = { icon: "search", kind: "quiet" };
  const analyse = linkButton(t("coach.analyse"), analysisHref(line, 0), look);
  return [point && h("p", null, point), h("div", { class: "row" }, links, analyse)];
}

/**
 * @param {Puzzle} puzzle
 * @param {object} options
 * @param {AbortSignal} options.signal
 * @param {(help: import("./exercise.js").Help) => unknown} options.onHelp
 * @param {() => unknown} options.onSolved
 * @param {() => unknown} options.onSkip
 * @param {() => unknown} options.onNext
 * @param {string} [options.nextLabel]
 * @param {string} [options.caption]
 * @param {...import("../core/dom.js").Child} below
 */
export function puzzlePage(puzzle, options, ...below) {
  const { id, start } = puzzle;
  const { signal, onHelp, onSolved, onSkip, onNext, nextLabel = t("puzzles.next") } = options;
  const skip = button(t("puzzles.skip"), onSkip, { icon: "next" });
  const after = h("div", { class: "stack tight" });
  const { board, speech, controls } = new Exercise({
    id,
    start,
    signal,
    onHelp,
    onSolved(end) {
      onSolved();
      const next = button(nextLabel, onNext, { icon: "next", kind: "primary" });
      skip.remove();
      fill(after, next, debrief(puzzle, end));
      next.focus({ preventScroll: true });
      reveal(speech.element, next);
    },
  });
  controls.append(skip);
  const { turn } = start.state;
  const heading = taskHeading(
    turn,
    t(`puzzles.turn.${turn}`),
    h("p", { class: "goal" }, goalText(puzzle)),
    h("p", { class: "muted small" }, options.caption && `${options.caption} · `, gradeText(puzzle)),
  );
  return boardPage(board.element, heading, speech.element, after, controls, ...below);
}
