// The first page: the game that waits, or a board on which one tap starts a game.
// It is drawn before any request, since on a phone the first answer may take seconds.
import { Board } from "../board/board.js";
import { about, ruleSet } from "../core/about.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { explainRefusal, showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { onSite } from "../core/urls.js";
import { levelText, rulesText } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { gameSetup, startGame } from "../ui/game-setup.js";
import { pairs } from "../ui/layout.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { suggestion } from "../ui/suggestion.js";

/** The board, and the side, level and rules that a tap on it will use. */
function newGame() {
  // Rules named on the command line come before those that were chosen last time.
  let rules = about.rules === "traditional" ? pref("rules", about.rules) : about.rules;
  let chosen = { side: "", level: 0, duel: false };
  const line = () => ({ rules, start: null, moves: [] });
  const start = (/** @type {string[]} */ ...moves) =>
    startGame({ ...line(), moves }, chosen.side, chosen.level);
  const board = new Board({
    onMove: (move) => start(move).catch(showError),
    onRefused: (move) => explainRefusal(line(), move),
    tally: false,
  });
  const invitation = h("p", { class: "muted small home-invitation" });
  const terms = h("span");
  const picker = h("div");
  const usual = button(t("rules.reset"), () => pick(ruleSet(rules)?.base), {
    kind: "quiet usual",
    icon: "undo",
  });

  function draw() {
    const { side, level, duel } = chosen;
    const house = Boolean(ruleSet(rules)?.house.length);
    const who =
      side === "both" ? t("setup.both") : t(`game.as-${side}`, { level: levelText(level) });
    const how = [duel && t("duel.title"), t("home.terms", { rules: rulesText(rules) })]
      .filter(Boolean)
      .join(" · ");
    fill(terms, h("strong", null, who), h("span", { class: house ? "house" : "muted" }, how));
    usual.hidden = !house;
    board.show(about.start, { movable: side !== "tigers" });
    invitation.textContent = t(side === "tigers" ? "home.begin-tigers" : "home.begin");
  }

  /** @param {string} name */
  function keep(name) {
    setPref("rules", (rules = name));
    draw();
  }

  function pick(name = rules) {
    fill(picker, rulesPicker(name, keep));
    keep(name);
  }

  /** @type {(side: string, level: number, duel: boolean) => void} */
  function onChoice(side, level, duel) {
    chosen = { side, level, duel };
    draw();
  }

  fill(picker, rulesPicker(rules, keep));
  const setup = h(
    "details",
    { class: "card home-setup", open: matchMedia("(min-width: 761px)").matches },
    h(
      "summary",
      null,
      terms,
      h("span", { class: "change" }, t("home.change")),
      h("span", { class: "done" }, t("home.done")),
    ),
    gameSetup(line, { extra: picker, onChoice }),
  );
  const play = button(t("setup.play"), () => start(), { icon: "play", kind: "primary go" });
  return {
    board: h("div", { class: "home-board" }, board.element),
    invitation,
    setup,
    usual,
    play,
  };
}

/**
 * On a phone, a waiting game takes the place of the new one.
 * @param {HTMLElement} root
 * @param {HTMLElement} place
 * @param {() => boolean} mayTakeOver
 */
async function offerToResume(root, place, mayTakeOver) {
  const { gameLink, localGames, onlineGames, rescueNotice } = await import("../game/list.js");
  root.querySelector(".home-title")?.append(rescueNotice() || "");
  const asked = [
    onlineGames({ your_move: true, limit: 3 }),
    localGames({ waiting: true, limit: 1 }),
  ];
  const games = (await Promise.all(asked)).flat();
  if (!games.length) return;
  const choices = pairs(
    linkButton(t("home.continue"), games[0].href, { icon: "play", kind: "primary" }),
    button(t("play.new"), () => root.classList.remove("resuming")),
  );
  fill(place, h("h2", null, t("home.resume")), games.map(gameLink), choices);
  place.hidden = false;
  root.classList.toggle("resuming", mayTakeOver());
}

/** @type {import("../core/router.js").Page} */
export function show({ root, query, signal }) {
  const { board, invitation, setup, usual, play } = newGame();
  const resume = h("section", { class: "card stack tight resume", hidden: true });
  const friend = linkButton(t("friend.title"), "/friend", { icon: "users" });
  const actions = pairs(play, friend);
  const more = h("div", { class: "stack tight home-more" }, actions, suggestion());
  root.className = "page home";
  fill(
    root,
    h(
      "div",
      { class: "home-title" },
      h("h1", null, t("app.name")),
      h("p", { class: "muted tagline" }, t("home.tagline")),
      invitation,
    ),
    board,
    h("div", { class: "stack tight home-side" }, resume, setup, usual),
    more,
  );
  const follow = () => root.classList.toggle("choosing", setup.open);
  setup.addEventListener("toggle", follow);
  follow();
  let wantsNew = query.has("new");
  root.addEventListener("pointerdown", () => (wantsNew = true));
  offerToResume(root, resume, () => !wantsNew).catch(showError);
  if (onSite || about.hosted) return;
  import("../ui/tables-status.js").then(
    ({ tablesStatus }) => more.append(tablesStatus(about.rules, { signal })),
    showError,
  );
}
