// Offer a game to a friend or to anybody here, or take one that is on offer.
import { post } from "../core/api.js";
import { addStyles, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { clockPicker } from "../game/clock.js";
import { button, choice, field, linkButton, tick } from "../ui/controls.js";
import { duelTick, sideOptions } from "../ui/game-setup.js";
import { showPage } from "../ui/layout.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { openChallenges } from "./challenges.js";
import { nameInput, ownName, saveOwnName } from "./name.js";

/** @param {() => Promise<unknown>} nameSaved */
function challengeForm(nameSaved) {
  const usual = { side: "random", rules: "traditional", timed: false, minutes: 10, increment: 5 };
  const wish = { ...usual, ...pref("online", usual) };
  const seats = [...sideOptions(), { value: "random", label: [t("online.random")] }];
  let [duel, listed] = [false, false];
  /** @type {import("./types.js").Control | null} */
  let control = wish.timed ? { seconds: wish.minutes * 60, increment: wish.increment } : null;
  async function create() {
    await nameSaved();
    const { side, rules } = wish;
    const game = await post("/online/games", { side, rules, control, listed, duel });
    const times = control && { minutes: control.seconds / 60, increment: control.increment };
    setPref("online", { ...wish, ...times, timed: Boolean(control) });
    await navigate(`/online/${game.id}`);
  }
  return h(
    "section",
    { class: "card stack" },
    choice(t("online.side"), seats, wish.side, (side) => (wish.side = side)),
    clockPicker(control, (chosen) => (control = chosen)),
    rulesPicker(wish.rules, (rules) => (wish.rules = rules)),
    duelTick(duel, (on) => (duel = on)),
    tick(t("online.list-it"), listed, (on) => (listed = on)),
    button(t("online.create"), create, { icon: "link", kind: "primary" }),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show(visit) {
  const name = nameInput("");
  let saved = "";
  async function nameSaved() {
    const typed = name.value;
    if (typed !== saved) await saveOwnName(typed);
    saved = typed;
  }
  name.addEventListener("change", () => nameSaved().catch(showError));
  const [challenges, own] = await Promise.all([
    openChallenges(visit.signal, nameSaved),
    ownName(),
    addStyles("online/online.css"),
  ]);
  name.value = saved = own;
  showPage(
    visit,
    "narrow",
    t("online.title"),
    h("p", { class: "muted" }, t("online.pitch")),
    field(t("online.your-name-optional"), name),
    challenges,
    h("h2", null, t("online.new")),
    challengeForm(nameSaved),
    linkButton(t("tournament.title"), "/tournaments", { icon: "users" }),
    linkButton(t("games.title"), "/games"),
  );
}
