// The strip under the board: goats in hand, goats captured and tigers blocked.
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { countsOf } from "./points.js";

/**
 * @param {string} name
 * @param {number} count
 * @param {number} slots
 * @param {boolean} outOf Whether the count is shown against the slots.
 */
function counter(name, count, slots, outOf) {
  const pips = Array.from({ length: slots }, (_, n) => h("i", { class: n < count ? "on" : null }));
  return h(
    "div",
    { class: `counter ${name}` },
    h("span", { class: "counter-name" }, t(`tally.${name}`)),
    " ",
    h("strong", null, t(outOf ? "tally.of" : "tally.count", { count, total: slots })),
    h("span", { class: slots > 7 ? "pips many" : "pips", "aria-hidden": true }, pips),
  );
}

/**
 * @param {HTMLElement} element
 * @param {import("../core/types.js").Scene} scene
 */
export function showTally(element, { fen, captures_to_win: limit, blocked }) {
  const { inHand, captured } = countsOf(fen);
  const outOf = limit !== undefined && captured <= limit;
  fill(
    element,
    counter("in-hand", inHand, 20, false),
    counter("captured", captured, Math.max(limit ?? 5, captured), outOf),
    blocked && counter("blocked", blocked.length, 4, true),
  );
}
