// One step of a lesson: /lessons/:id?step=2. With no step, the first that is not done.
import { fill, h, reveal } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { announce } from "../core/notice.js";
import { render, setAddress } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { Exercise } from "./exercise.js";
import { boardPage, taskHeading } from "./parts.js";
import { read } from "./talk.js";

/** @typedef {{name: string, advice: string, definition: string, verdict: string, teaching: string}} Motif */
/** @typedef {{id: string, start: import("./talk.js").Stage, task: string, afterwards: string, motif: Motif | null, done: boolean}} Step */
/** @typedef {{id: string, title: string, chapter: string, steps: Step[], next: string | null}} Lesson */

/** @type {(lesson: Lesson, at: number) => string} */
const address = (lesson, at) => `/lessons/${lesson.id}?step=${at + 1}`;

/**
 * The advice, with what it proves to be worth in the solved game.
 * @param {Motif} motif
 */
function adviceCard({ advice, definition, verdict, teaching }) {
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", { class: "advice" }, t("lessons.advice", { advice })),
    h("p", { class: `small verdict ${verdict}` }, teaching),
    h(
      "details",
      null,
      h("summary", null, t("lessons.definition")),
      h("p", { class: "small" }, definition),
    ),
  );
}

/**
 * @param {Lesson} lesson
 * @param {number} at
 */
function stepLinks(lesson, at) {
  const links = lesson.steps.map(({ done }, n) => {
    const label = t(done ? "lessons.step-done" : "lessons.step", {
      step: n + 1,
    });
    const attributes = {
      href: address(lesson, n),
      "aria-label": label,
      "aria-current": n === at ? "step" : null,
    };
    return h("a", { ...attributes, "data-done": done }, number(n + 1));
  });
  return (
    links.length > 1 && h("nav", { class: "steps", "aria-label": t("lessons.steps-label") }, links)
  );
}

/**
 * @param {Lesson} lesson
 * @param {number} at
 * @param {boolean} shown If the solution was only watched, the step is still to be done.
 */
function onward(lesson, at, shown) {
  const look = shown ? {} : { kind: "primary", icon: "next" };
  if (at + 1 < lesson.steps.length)
    return linkButton(t("lessons.next-step"), address(lesson, at + 1), look);
  if (lesson.next) return linkButton(t("lessons.next"), `/lessons/${lesson.next}`, look);
  return linkButton(t("lessons.to-puzzles"), "/puzzles", look);
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, query, root, signal, setTitle }) {
  /** @type {Lesson} */
  const lesson = await read(`/lessons/${params.id}`);
  if (signal.aborted) return;
  setTitle(lesson.title);
  const wanted = Number(query.get("step")) - 1;
  const at =
    wanted in lesson.steps
      ? wanted
      : Math.max(
          0,
          lesson.steps.findIndex(({ done }) => !done),
        );
  const step = lesson.steps[at];
  setAddress(address(lesson, at), { replace: true });

  const after = h("div", { class: "stack tight" });
  const exercise = new Exercise({
    id: step.id,
    start: step.start,
    signal,
    onSolved(_, shown) {
      const next = onward(lesson, at, shown);
      const explanation = h("p", { class: "afterwards" }, step.afterwards);
      const again = shown && button(t("lessons.now-you"), render, { kind: "primary" });
      fill(after, explanation, h("div", { class: "row coach-controls" }, again, next));
      announce(step.afterwards);
      (again || next).focus({ preventScroll: true });
      reveal(after);
    },
  });
  const { turn } = step.start.state;
  const chapter = `${t("lessons.title")} · ${lesson.chapter}`;
  const { board, speech, controls } = exercise;
  fill(
    root,
    boardPage(
      board.element,
      taskHeading(turn, lesson.title, h("p", { class: "muted small" }, t(`lessons.play-${turn}`))),
      h("p", { class: "task" }, step.task),
      speech.element,
      after,
      controls,
      h(
        "div",
        { class: "row spread" },
        h("a", { class: "small", href: "/lessons" }, chapter),
        stepLinks(lesson, at),
      ),
      step.motif && adviceCard(step.motif),
    ),
  );
}
