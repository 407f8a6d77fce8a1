// One thing to do next: the rules for a newcomer, and then today's practice.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { pageUrl } from "../core/urls.js";
import { icon } from "./icons.js";

/** @typedef {{puzzle: string, puzzle_tried: boolean, mistakes: number, lesson: string | null, days_played: number}} Today */
/** @typedef {{href: string, icon: string, title: string, text: string}} Card */

/** Days begin at this device's midnight. */
export const timeZone = () => ({ utc_offset: -Math.round(new Date().getTimezoneOffset()) });

/** @returns {Promise<Today>} */
export const today = () => get("/progress/today", timeZone());

/** @param {Card} card */
export function cardLink({ href, icon: name, title, text }) {
  const words = [h("strong", null, title), h("span", { class: "muted small" }, text)];
  return h("a", { class: "card link-card", href }, icon(name), h("span", null, words));
}

/** @returns {Card} */
export const rulesCard = () => ({
  href: "/rules",
  icon: "book",
  title: t("home.rules"),
  text: t("home.rules-text"),
});

/** @returns {Card} */
export const dailyCard = () => ({
  href: "/puzzles/daily",
  icon: "clock",
  title: t("puzzles.daily"),
  text: t("puzzles.daily-text"),
});

/** @type {(known?: Today) => Card} */
function next(known) {
  if (!pref("knows-rules", false)) return rulesCard();
  if (!known?.puzzle_tried) return dailyCard();
  const title = t("home.practice");
  if (known.mistakes) {
    const text = t("home.mistakes", { count: known.mistakes });
    return { href: "/puzzles?motif=own", icon: "repeat", title, text };
  }
  return known.lesson
    ? { href: `/lessons/${known.lesson}`, icon: "cap", title, text: t("home.lesson") }
    : { href: "/puzzles", icon: "puzzle", title, text: t("home.puzzles") };
}

/** It shows at once what this browser knows, and follows the progress when that comes. */
export function suggestion() {
  const first = cardLink(next());
  const element = h("div", { class: "suggestion" }, first);
  /** @param {Today} known */
  function follow(known) {
    if (known.days_played > 1) setPref("knows-rules", true);
    const card = next(known);
    if (pageUrl(card.href) !== first.getAttribute("href")) fill(element, cardLink(card));
  }
  today().then(follow, () => {}); // The first card is good enough.
  return element;
}
