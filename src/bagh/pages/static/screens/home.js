// The first screen: one click to a game, on Play or on the board.
import { Board } from "../board/board.js";
import { about } from "../core/about.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { explainRefusal, showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { onSite } from "../core/urls.js";
import { gameLink, localGames, onlineGames, rescueNotice } from "../game/list.js";
import { gameSetup, startGame } from "../ui/game-setup.js";
import { icon } from "../ui/icons.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { tablesStatus } from "../ui/tables-status.js";

const CARDS = [
  { href: "/rules", title: "home.rules", text: "home.rules-text", icon: "book" },
  { href: "/online", title: "online.title", text: "online.pitch", icon: "users" },
  { href: "/lessons", title: "lessons.title", text: "lessons.card", icon: "cap" },
  { href: "/puzzles", title: "puzzles.title", text: "puzzles.card", icon: "puzzle" },
  { href: "/analysis", title: "home.analyse", text: "home.analyse-text", icon: "search" },
  { href: "/openings", title: "openings.title", text: "openings.card", icon: "chart" },
  { href: "/teach", title: "teach.title", text: "teach.card", icon: "edit" },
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
  const asked = [
    onlineGames({ your_move: true, limit: 3 }),
    localGames({ waiting: true, limit: 1 }),
  ];
  const games = (await Promise.all(asked)).flat();
  if (!games.length) return;
  fill(place, h("h2", null, t("home.resume")), games.map(gameLink));
  place.hidden = false;
}

/** @type {import("../core/router.js").Page} */
export function show({ root, signal }) {
  // Rules named on the command line come before those that were chosen last time.
  let rules = about.rules === "traditional" ? pref("rules", about.rules) : about.rules;
  const picker = rulesPicker(rules, (name) => setPref("rules", (rules = name)));
  const line = () => ({ rules, start: null, moves: [] });
  let chosen = { side: "", level: 0 };
  const board = new Board({
    onMove: (move) =>
      startGame({ ...line(), moves: [move] }, chosen.side, chosen.level).catch(showError),
    onRefused: (move) => explainRefusal(line(), move),
    tally: false,
  });
  const invitation = h("p", { class: "muted small" });
  /** @type {(side: string, level: number) => void} */
  function onChoice(side, level) {
    chosen = { side, level };
    board.show(about.start, { movable: side !== "tigers" });
    invitation.textContent = t(side === "tigers" ? "home.begin-tigers" : "home.begin");
  }
  const resume = h("section", { class: "card stack tight resume", hidden: true });
  const cards = CARDS.filter(({ href }) => about.hosted || onSite || href !== "/online");
  fill(
    root,
    h(
      "div",
      { class: "page home" },
      h(
        "div",
        { class: "home-title" },
        h("h1", null, t("app.name")),
        h("p", { class: "muted" }, t("home.tagline")),
        rescueNotice(),
      ),
      h("div", { class: "home-board stack tight" }, board.element, invitation),
      h("div", { class: "card home-setup" }, gameSetup(line, { extra: picker, onChoice })),
      h("div", { class: "home-more" }, tablesStatus(about.rules, { signal }), resume),
      h("div", { class: "home-cards" }, cards.map(cardLink)),
    ),
  );
  offerToResume(resume).catch(showError);
}
