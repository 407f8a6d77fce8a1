// Keep a pointer or the keyboard from ending up where it was never aimed, when the page changes.

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest("label") ?? target.closest("a, button, input, select, summary, dialog");
}

/** A click may bring another control under the pointer. A double click must not press that too. */
export function guardDoubleClicks() {
  /** @type {{event: MouseEvent, control: Element | null} | null} */
  let first = null;
  let touch = false;

  /** Not every phone counts taps. @type {(event: MouseEvent, before: MouseEvent) => boolean} */
  const repeats = (event, before) =>
    touch
      ? event.timeStamp - before.timeStamp < DOUBLE_TAP.milliseconds &&
        Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY) <
          DOUBLE_TAP.pixels
      : event.detail > 1;

  /** @param {MouseEvent} event */
  function check(event) {
    if (!event.detail) return; // From the keyboard, or from a script.
    const control = controlOf(event);
    if (first && control && control !== first.control && repeats(event, first.event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      first = { event, control };
    }
  }

  addEventListener("pointerdown", (event) => (touch = event.pointerType !== "mouse"), true);
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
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
  const scope = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  addEventListener("focusin", (event) => {
    const trail = event.composedPath().filter((each) => each instanceof HTMLElement);
    if (trail.length) trails.set(scope(), trail);
  });
  const watcher = new MutationObserver(() => {
    const [focused, ...around] = trails.get(scope()) ?? [];
    if (!focused || (focused.isConnected && !focused.closest("[hidden]"))) return;
    const holder = around.find((each) => each.getClientRects().length > 0);
    if (holder && holder !== document.body) holdFocus(holder);
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
