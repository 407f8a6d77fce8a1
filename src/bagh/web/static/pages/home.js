// The first screen: one click to a game.
import { diagram } from "../board/diagram.js";
import { about } from "../core/about.js";
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { gameLink } from "../game/saved.js";
import { gameSetup } from "../ui/game-setup.js";
import { icon } from "../ui/icons.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { tablesStatus } from "../ui/tables-status.js";

const PICTURE = "TGG1T/GG3/G2T1/G1T1G/GG1GG g 8 1";
const CARDS = [
  { href: "/rules", title: "home.rules", text: "home.rules-text", icon: "book" },
  { href: "/online", title: "online.title", text: "online.pitch", icon: "users" },
  { href: "/lessons", title: "lessons.title", text: "lessons.card", icon: "cap" },
  { href: "/puzzles", title: "puzzles.title", text: "puzzles.card", icon: "puzzle" },
  { href: "/analysis", title: "home.analyse", text: "home.analyse-text", icon: "search" },
];

/** @param {(typeof CARDS)[number]} card */
function cardLink({ href, title, text, icon: name }) {
  const words = h(
    "span",
    null,
    h("strong", null, t(title)),
    h("span", { class: "muted small" }, t(text)),
  );
  return h("a", { class: "card home-card", href }, icon(name), words);
}

/** @param {HTMLElement} place */
async function offerToResume(place) {
  const [last] = (await get("/games", { limit: 1 })).games;
  if (!last || last.outcome || !last.moves.length) return;
  fill(place, h("h2", null, t("home.resume")), gameLink(last));
  place.hidden = false;
}

/** @type {import("../core/router.js").Page} */
export function show({ root, signal }) {
  // Rules named on the command line come before those that were chosen last time.
  let rules = about.rules === "traditional" ? pref("rules", about.rules) : about.rules;
  const picker = rulesPicker(rules, (name) => setPref("rules", (rules = name)));
  const resume = h("section", { class: "card stack tight resume", hidden: true });
  const cards = CARDS.filter(({ href }) => about.hosted || href !== "/online");
  fill(
    root,
    h(
      "div",
      { class: "page home" },
      h("div", { class: "home-picture" }, diagram(PICTURE)),
      h(
        "div",
        { class: "home-title" },
        h("h1", null, t("app.name")),
        h("p", { class: "muted" }, t("home.tagline")),
      ),
      h(
        "div",
        { class: "card home-setup" },
        gameSetup(() => ({ rules, start: null, moves: [] }), { extra: picker }),
      ),
      h("div", { class: "home-more" }, tablesStatus(about.rules, { signal }), resume),
      h("div", { class: "home-cards" }, cards.map(cardLink)),
    ),
  );
  offerToResume(resume).catch(showError);
}
