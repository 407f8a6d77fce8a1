// A set on paper, six puzzles to a page, and then the answers: /worksheet?<a set>.
import { goalText } from "../coach/puzzle.js";
import { addStyles, fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { rulesText } from "../core/words.js";
import { linkButton } from "../ui/controls.js";
import { inkDiagram, paperPage, sheet } from "./paper.js";
import { readSet, setQuery, teach } from "./set.js";

/** @typedef {import("./set.js").Puzzle} Puzzle */
/** @typedef {{line: string[], others: string[], why: string | null}} Answer */

const PER_SHEET = 6;

/**
 * @param {Puzzle} puzzle
 * @param {number} at
 */
function question(puzzle, at) {
  const { fen, turn, in_hand: inHand, captured, captures_to_win: total } = puzzle.start.state;
  const { rules } = puzzle.start.line;
  const counts = t("paper.counts", { inHand, captured, total });
  return h(
    "div",
    { class: "question" },
    h(
      "p",
      null,
      h("strong", null, `${number(at + 1)}. ${t(`puzzles.turn.${turn}`)}`),
      " · ",
      goalText(puzzle),
    ),
    inkDiagram(fen, fen),
    h("p", { class: "counts" }, counts, rules !== "traditional" && ` · ${rulesText(rules)}`),
    h("p", { class: "blank" }, t("paper.answer")),
  );
}

/**
 * @param {Answer} answer
 * @param {number} at
 * @param {Puzzle} puzzle
 */
function solution({ line, others, why }, at, { ending }) {
  const moves = line.map((move, ply) => [ply % 2 ? `(${move})` : h("strong", null, move), " "]);
  const notes = [
    others.length > 0 && t("paper.also", { moves: others.join(", ") }),
    why,
    ending && ending !== "game-over" && t(`puzzles.ending.${ending}`),
  ];
  const words = h("p", null, moves, h("br"), notes.filter(Boolean).join(" "));
  return h("li", null, h("strong", null, `${number(at + 1)}.`), words);
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, setTitle }) {
  const set = readSet(query);
  const title = set.title || t("set.title");
  setTitle(title);
  /** @type {[Puzzle[], Answer[], unknown]} */
  const [puzzles, answers] = await Promise.all([
    teach("/set", { ids: set.ids }),
    teach("/answers", { ids: set.ids }),
    addStyles("teach/teach.css"),
  ]);
  const questions = puzzles.map(question);
  const sheets = [];
  while (questions.length) {
    const name = h("p", { class: "blank" }, t("paper.name"));
    sheets.push(
      sheet(
        h("header", null, h("h1", null, title), name),
        h("p", { class: "counts" }, t("paper.how")),
        h("div", { class: "questions" }, questions.splice(0, PER_SHEET)),
      ),
    );
  }
  const key = sheet(
    h("h2", null, t("paper.answers", { title })),
    h("p", { class: "counts" }, t("paper.replies")),
    h(
      "ol",
      { class: "answers" },
      answers.map((answer, at) => solution(answer, at, puzzles[at])),
    ),
  );
  const edit = linkButton(t("teach.edit"), `/teach?${setQuery(set)}`, { icon: "edit" });
  fill(root, paperPage([...sheets, key], edit));
}
