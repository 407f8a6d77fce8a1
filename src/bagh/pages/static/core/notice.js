// Tell the person something: on the screen, or through a screen reader alone.
import { ApiError, post } from "./api.js";
import { h } from "./dom.js";
import { errorText } from "./i18n.js";
import { topLayer } from "./input.js";
import { lineOf } from "./line.js";

const LOG_LENGTH = 6;
let toastTimer = 0;

/** A modal dialog covers and silences the rest of the page, so notices move in with it. */
export function keepNoticesOnTop() {
  const place = topLayer();
  for (const region of document.querySelectorAll("#toasts, #announcer")) {
    if (region.parentElement === place) continue;
    if (region.id === "announcer") region.replaceChildren();
    place.append(region);
  }
}

/** @param {string} text */
export function announce(text) {
  const log = document.getElementById("announcer");
  log?.append(h("p", null, text));
  if (log && log.children.length > LOG_LENGTH) log.firstChild?.remove();
}

export function clearToast() {
  document.getElementById("toasts")?.replaceChildren();
}

/** A tap dismisses it, and does not reach what it covers. @param {string} text */
export function toast(text) {
  document
    .getElementById("toasts")
    ?.replaceChildren(h("p", { class: "toast", onclick: clearToast }, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 3500 + 50 * text.length);
}

/** @param {unknown} error */
export function showError(error) {
  if (!(error instanceof ApiError)) console.error(error);
  toast(errorText(error));
}

/**
 * Ask the server why a move is not allowed, and say so.
 * @param {import("./types.js").Line} line
 * @param {string} move
 */
export async function explainRefusal(line, move) {
  try {
    const { error } = await post("/refusal", { ...lineOf(line), move });
    if (error) toast(errorText(error));
  } catch (error) {
    showError(error);
  }
}
