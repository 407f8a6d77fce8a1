// Play a friend: start a game by message or at one screen, or open a friend's link.
import { about } from "../core/about.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { clockPicker } from "../game/clock.js";
import { pasteForm } from "../game/links.js";
import { NAME_LENGTH } from "../game/message.js";
import { button, choice, field, linkButton } from "../ui/controls.js";
import { duelTick, sideOptions, startGame } from "../ui/game-setup.js";
import { card, note, showPage } from "../ui/layout.js";
import { rulesPicker } from "../ui/rules-picker.js";

/** @type {(label: string, value?: string) => [HTMLInputElement, HTMLElement]} */
function nameField(label, value = "") {
  const input = h("input", { maxlength: NAME_LENGTH, value, dir: "auto", autocomplete: "off" });
  return [input, field(label, input)];
}

/** @typedef {{element: HTMLElement, terms: () => {side: string} & Record<string, unknown>}} Way */

/** @returns {Way} */
function byMessage() {
  let side = "goats";
  const [mine, myField] = nameField(t("friend.your-name"), pref("name", ""));
  const [theirs, theirField] = nameField(t("friend.their-name"));
  const element = h(
    "div",
    { class: "stack" },
    note(t("friend.message-text")),
    choice(t("setup.side"), sideOptions(), side, (value) => (side = value)),
    h("div", { class: "pairs names" }, myField, theirField),
  );
  function terms() {
    setPref("name", mine.value);
    const [goats, tigers] = side === "goats" ? [mine, theirs] : [theirs, mine];
    return { side, by_message: true, names: { goats: goats.value, tigers: tigers.value } };
  }
  return { element, terms };
}

/** @returns {Way} */
function atOneScreen() {
  /** @type {import("../game/types.js").Control | null} */
  let clock = null;
  const [goats, goatsField] = nameField(t("friend.goats-name"));
  const [tigers, tigersField] = nameField(t("friend.tigers-name"));
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "pairs names" }, goatsField, tigersField),
    clockPicker(clock, (control) => (clock = control)),
  );
  const names = () => ({ goats: goats.value, tigers: tigers.value });
  return { element, terms: () => ({ side: "both", clock, names: names() }) };
}

/** @type {import("../core/router.js").Page} */
export function show(visit) {
  /** @type {Record<string, Way>} */
  const ways = { message: byMessage(), screen: atOneScreen() };
  let way = String(pref("friend-way", "message")) === "screen" ? "screen" : "message";
  let { rules } = about;
  let duel = false;
  const place = h("div", null, ways[way].element);
  const options = Object.keys(ways).map((value) => ({ value, label: t(`friend.${value}`) }));
  const wayChoice = choice(t("friend.how"), options, way, (value) => {
    setPref("friend-way", (way = value));
    fill(place, ways[way].element);
  });
  function start() {
    const { side, ...terms } = ways[way].terms();
    return startGame({ rules, start: null, moves: [] }, side, null, { duel, ...terms });
  }
  const server = about.play_server;
  const live = server ? t("friend.live-on", { host: new URL(server).host }) : t("online.title");
  const setup = h(
    "section",
    { class: "card stack" },
    wayChoice,
    place,
    duelTick(duel, (on) => (duel = on)),
    button(t("setup.play"), start, { icon: "play", kind: "primary" }),
    rulesPicker(rules, (name) => (rules = name)),
  );
  showPage(
    visit,
    "narrow friend",
    t("friend.title"),
    (server || about.hosted) && linkButton(live, server ?? "/online", { icon: "users" }),
    setup,
    card(t("friend.received"), note(t("friend.received-text")), pasteForm()),
  );
}
