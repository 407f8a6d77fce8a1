// Keep a pointer or the keyboard from ending up where it was never aimed, when the page changes.
import { h } from "./dom.js";

/** Nobody can see a control and mean to press it in less than this. */
const NOTICE_MS = 500;
/** For so long after a tap, what comes under the finger is taken to be that tap's doing. */
const WATCH_MS = 4000;

/** The page, or the dialog that covers it. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/**
 * A tap may bring another control under the finger, at once or after a wait, or give the same one
 * a new meaning. A shield then covers that spot for a moment, and takes a second tap. Taps
 * elsewhere, more taps on a control that stays as it is, and the keyboard all pass.
 */
export function guardSecondTaps() {
  const shield = h("div", {
    class: "tap-shield",
    onmousedown: (/** @type {Event} */ press) => press.preventDefault(),
    onclick: (/** @type {Event} */ click) => click.stopPropagation(),
  });
  /** @type {Animation | undefined} */
  let covering;
  let tap = { x: 0, y: 0, time: -Infinity };
  /** @type {Element | null | undefined} */
  let control;
  let label = "";

  /** @returns {boolean} Whether a control is there that was not there at the last look. */
  function look() {
    const [before, labelBefore] = [control, label];
    const top = document.elementsFromPoint(tap.x, tap.y).find((each) => each !== shield);
    control = top?.closest("label") ?? top?.closest("a, button, input, select, summary, dialog");
    label = control?.matches("a, button") ? String(control.textContent) : "";
    return Boolean(control) && (control !== before || label !== labelBefore);
  }

  function cover() {
    Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    topLayer().append(shield);
    covering?.cancel();
    covering = shield.animate(null, NOTICE_MS);
    covering.addEventListener("finish", () => shield.remove());
  }

  /** @param {MouseEvent} click */
  function note({ detail, target, clientX: x, clientY: y }) {
    if (!detail || target === shield) return; // No detail: from the keyboard, or from a script.
    tap = { x, y, time: performance.now() };
    look();
  }

  addEventListener("click", note, true);
  const watcher = new MutationObserver(() => {
    if (performance.now() - tap.time < WATCH_MS && look()) cover();
  });
  watcher.observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

/** Put the focus on something that is no control, so that Tab goes on from there. */
export function holdFocus(/** @type {HTMLElement} */ element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** When the focused control goes away, the focus moves to what held it, not to the page's top. */
export function guardFocus() {
  /** @type {WeakMap<Element, HTMLElement[]>} In the page and in each dialog, from the focus outward. */
  const trails = new WeakMap();
  addEventListener("focusin", (event) => {
    const trail = event.composedPath().filter((each) => each instanceof HTMLElement);
    if (trail.length) trails.set(topLayer(), trail);
  });
  const watcher = new MutationObserver(() => {
    const [focused, ...around] = trails.get(topLayer()) ?? [];
    if (!focused || (focused.isConnected && !focused.closest("[hidden]"))) return;
    const holder = around.find((each) => each.getClientRects().length > 0);
    if (holder && holder !== document.body) holdFocus(holder);
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
