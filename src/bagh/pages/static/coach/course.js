// The list of lessons.
import { diagram } from "../board/diagram.js";
import { del } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { render } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { row, stack } from "../ui/layout.js";
import { meter } from "./parts.js";
import { forgetResults } from "./results.js";
import { read } from "./talk.js";

/** @typedef {{id: string, title: string, chapter: string, position: string, steps: number, done: number, warning: boolean}} Entry */

/** @param {Entry} entry */
function card({ id, title, position, steps, done, warning }) {
  const state =
    done === steps
      ? h("span", { class: "row small finished" }, icon("check"), t("lessons.done"))
      : h(
          "span",
          { class: "muted small" },
          done ? t("lessons.part-done", { done, steps }) : t("lessons.steps", { count: steps }),
        );
  const caution = warning && h("span", { class: "small caution" }, t("lessons.warning"));
  const words = h("span", { class: "lesson-words" }, h("strong", null, title), caution, state);
  return h(
    "li",
    null,
    h("a", { class: "card lesson-card", href: `/lessons/${id}` }, diagram(position), words),
  );
}

async function forget() {
  const words = {
    title: t("lessons.forget"),
    text: t("lessons.forget-text"),
    confirm: t("lessons.forget-yes"),
  };
  if (!(await confirmDialog(words))) return;
  forgetResults();
  await del("/coach/progress");
  await render();
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ root, setTitle }) {
  setTitle(t("lessons.title"));
  /** @type {Entry[]} */
  const entries = await read("/lessons");
  const open = entries.filter(({ steps, done }) => done < steps);
  const begun = entries.some(({ done }) => done);
  const [done, total] = [entries.length - open.length, entries.length];
  const chapters = [...new Set(entries.map(({ chapter }) => chapter))].map((name) => {
    const cards = entries.filter(({ chapter }) => chapter === name).map(card);
    const list = h("ul", { class: "card-grid" }, cards);
    return h("section", { class: "stack tight" }, h("h2", null, name), list);
  });
  const [label, href, picture] = open.length
    ? [begun ? "lessons.continue" : "lessons.begin", `/lessons/${open[0].id}`, "play"]
    : ["lessons.to-puzzles", "/puzzles", "puzzle"];
  const goOn = linkButton(t(label), href, { kind: "primary", icon: picture });
  const top = h(
    "div",
    { class: "course-top" },
    stack(h("h1", null, t("lessons.title")), h("p", { class: "muted" }, t("lessons.intro"))),
    stack(meter(done, total, t("lessons.progress", { done, total })), goOn),
  );
  const links = row(
    linkButton(t("openings.title"), "/openings", { icon: "book" }),
    linkButton(t("teach.title"), "/teach", { icon: "cap" }),
    button(t("lessons.forget"), forget, { icon: "trash", kind: "quiet" }),
  );
  fill(root, h("div", { class: "page stack course" }, top, chapters, links));
}
