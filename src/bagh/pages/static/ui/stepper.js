// Walk through a game, with four buttons or with the arrow keys.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { enable, iconButton } from "./controls.js";

/** @typedef {"first" | "previous" | "next" | "last"} Step */

/** @type {Record<string, Step>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

/**
 * Whether a key is for the page as a whole, and not for a field, the board or a dialog.
 * @param {KeyboardEvent} event
 */
export function isPageKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  const inField =
    event.target instanceof Element && event.target.closest("input, textarea, select");
  return !inField && !document.querySelector("dialog");
}

/**
 * @param {(step: Step) => unknown} onStep
 * @param {AbortSignal} signal
 */
export function stepper(onStep, signal) {
  const steps = /** @type {Step[]} */ (["first", "previous", "next", "last"]);
  const buttons = steps.map((step) => iconButton(t(`step.${step}`), step, () => void onStep(step)));
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!KEYS[event.key] || !isPageKey(event)) return;
    event.preventDefault();
    onStep(KEYS[event.key]);
  }
  addEventListener("keydown", onKey, { signal });
  return {
    element: h("div", { class: "toolbar stepper" }, buttons),
    /** @type {(back: boolean, forward: boolean) => void} */
    allow: (back, forward) => buttons.forEach((each, n) => enable(each, n < 2 ? back : forward)),
  };
}
