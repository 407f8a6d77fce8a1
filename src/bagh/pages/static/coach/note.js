// The coach's note on a move of a review: why, the better moves, and the refutation to step through.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { stack } from "../ui/layout.js";
import { lineGroup, press } from "./parts.js";
import { isMove, shapesOf } from "./talk.js";

/** @typedef {import("../core/types.js").Shape} Shape */
/** @typedef {{fen: string, last_move?: string, shapes: Shape[]}} View */

const MOST_BETTER = 8;

/** What kind of note a move has, in a word or two. @param {import("./talk.js").ReviewedMove} move */
export function kindText({ side, note }) {
  return t(note?.kind === "count" ? `review.kind.count.${side}` : `review.kind.${note?.kind}`);
}

/**
 * @param {import("./talk.js").Note} note
 * @param {object} page
 * @param {string} page.before The FEN before the move.
 * @param {Record<string, string>} page.written The notation of the note's moves.
 * @param {(view: View) => void} page.display Puts a view on the board.
 * @param {() => unknown} page.retry
 * @returns {{element: HTMLElement, first: View}} It opens with `first`.
 */
export function notePanel(note, { before, written, display, retry }) {
  const { drawing, positions, better } = note;
  const idea = shapesOf(drawing);
  const line = [note.move, ...note.refutation];
  /** @type {HTMLElement[]} */
  const chips = [];

  /** @type {(label: string, view: View) => HTMLElement} */
  function chip(label, view) {
    const at = chips.length;
    const choose = () => {
      press(chips, at);
      display(view);
    };
    const element = button(label, choose, { kind: "line-move" });
    chips.push(element);
    return element;
  }

  /** @type {(title: string, views: View[]) => HTMLElement | false} */
  function lineOfChips(title, views) {
    const steps = views.map((view) => chip(written[view.last_move ?? ""] ?? view.last_move, view));
    const forward = () => {
      const at = steps.findIndex((step) => step.getAttribute("aria-pressed") === "true");
      steps[(at + 1) % steps.length].click();
    };
    const look = { icon: "next", iconOnly: true, kind: "line-move" };
    return steps.length > 1 && lineGroup(title, steps, button(t("review.step"), forward, look));
  }

  /** @type {View[]} */
  const views = positions.map((fen, n) => {
    // Where the idea shows only after the reply, an arrow leads to it.
    const reply = n === 0 && line[1] ? [{ move: line[1], tone: "bad" }] : [];
    return {
      fen,
      last_move: line[n],
      shapes: fen === drawing?.position ? idea.filter((shape) => !isMove(shape, line[n])) : reply,
    };
  });
  const refutation = lineOfChips(t("review.refutation"), views);
  const betterViews = note.better_positions.map((fen, n) => {
    return { fen, last_move: note.better_line[n], shapes: fen === drawing?.position ? idea : [] };
  });
  const betters = better.slice(0, MOST_BETTER).map((move) => {
    const shapes = [
      { move: note.move, tone: "bad" },
      { move, tone: "good" },
    ];
    return chip(written[move] ?? move, { fen: before, shapes });
  });
  const more = better.length - betters.length;
  const showIdea =
    drawing &&
    drawing.position !== positions[0] &&
    chip(t("review.idea"), {
      fen: drawing.position,
      shapes: idea,
    });

  press(chips, 0);
  const again = better.length > 0 && button(t("review.try"), retry, { kind: "line-move" });
  const element = stack(
    h("p", { class: "sentence" }, note.sentence),
    (showIdea || again) && h("div", { class: "line-group" }, showIdea, again),
    lineOfChips(t("review.better-line"), betterViews),
    betters.length > 0 &&
      lineGroup(
        t("review.better"),
        betters,
        more > 0 && h("span", { class: "muted small" }, t("review.more", { count: more })),
      ),
    refutation,
  );
  return { element, first: views[0] };
}
