// Pieces that the coach's pages share.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { icon, pieceIcon } from "../ui/icons.js";
import { stack } from "../ui/layout.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {{goals: {id: string, count: number}[], motifs: {id: string, name: string, side: string, count: number}[]}} Ideas */

/** How long a move stays alone on the board, in milliseconds, before it is answered or undone. */
export const LOOK = 900;
/** @type {Record<string, string>} */
const ICONS = { good: "check", bad: "close", info: "bulb" };

/** What the coach says. A screen reader reads each change. */
export class Speech {
  element = h("div", { class: "speech", role: "status" });

  /**
   * @param {"good" | "bad" | "info"} tone
   * @param {string} title
   * @param {...(string | null | undefined | false)} sentences
   */
  say(tone, title, ...sentences) {
    const words = [h("strong", null, title), sentences.map((text) => text && h("p", null, text))];
    fill(
      this.element,
      h("div", { class: `said ${tone}` }, icon(ICONS[tone]), h("div", null, ...words)),
    );
  }

  /**
   * One step of a hint.
   * @param {import("./talk.js").Hint} hint
   * @param {number} step
   */
  sayHint({ steps, exact }, step) {
    const title = t("hint.step", { step: step + 1, steps: steps.length });
    const more = step + 1 < steps.length && t("hint.more");
    this.say("info", title, steps[step].text, exact === false && t("hint.estimate"), more);
  }

  clear() {
    fill(this.element);
  }
}

/** @type {(title: string, ...buttons: Child[]) => HTMLElement} Moves or lines to choose from. */
export function lineGroup(title, ...buttons) {
  const attributes = { class: "line-group", role: "group", "aria-label": title };
  return h("div", attributes, h("span", { class: "line-title" }, title), ...buttons);
}

/** @type {(buttons: Iterable<Element>, at: number) => void} Show which is the chosen one. */
export function press(buttons, at) {
  for (const [n, each] of [...buttons].entries()) each.setAttribute("aria-pressed", `${n === at}`);
}

/**
 * @param {HTMLElement} board
 * @param {...Child} panel
 */
export function boardPage(board, ...panel) {
  const side = h("div", { class: "side-panel coach-panel" }, ...panel);
  return h("div", { class: "game-layout" }, board, side);
}

/**
 * @param {import("../core/types.js").Side} side The learner's.
 * @param {string} title
 * @param {...Child} lines
 */
export function taskHeading(side, title, ...lines) {
  const words = h("div", null, h("h1", null, title), ...lines);
  return h("div", { class: "coach-task" }, pieceIcon(side), words);
}

/**
 * What puzzles can be chosen by, as the options of a `select`.
 * @param {Ideas} ideas
 */
export function ideaOptions({ goals, motifs }) {
  /** @type {(value: string, name: string, count: number) => HTMLElement} */
  const option = (value, name, count) => h("option", { value }, `${name} (${number(count)})`);
  const groups = ["goats", "tigers"].map((side) => {
    const own = motifs.filter((motif) => motif.side === side);
    const options = own.map(({ id, name, count }) => option(id, name, count));
    return h("optgroup", { label: t(`side.${side}`) }, options);
  });
  return [...goals.map(({ id, count }) => option(id, t(`puzzles.kind.${id}`), count)), ...groups];
}

/**
 * @param {number} value
 * @param {number} max
 * @param {string} label
 */
export function meter(value, max, label) {
  const bar = h("progress", { value, max, "aria-hidden": true });
  return stack(h("span", { class: "muted small" }, label), bar);
}
