// Offer a game to a friend or to anybody here, or take one that is on offer.
import { post } from "../core/api.js";
import { addStyles, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { button, choice, linkButton } from "../ui/controls.js";
import { pieceIcon } from "../ui/icons.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { openChallenges } from "./challenges.js";

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 180];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30, 60];

/**
 * @param {string} label
 * @param {number[]} numbers
 * @param {number} value
 * @param {(value: number) => unknown} onChange
 */
function numberField(label, numbers, value, onChange) {
  const options = numbers.map((n) => h("option", { value: n, selected: n === value }, number(n)));
  const select = h("select", { onchange: () => onChange(Number(select.value)) }, options);
  return h("label", { class: "field" }, label, select);
}

function challengeForm() {
  const usual = { side: "random", rules: "traditional", timed: false, minutes: 10, increment: 5 };
  const wish = { ...usual, ...pref("online", usual) };
  /** @type {import("../core/types.js").Side[]} */
  const sides = ["goats", "tigers"];
  const seats = [
    ...sides.map((value) => ({
      value: String(value),
      label: [pieceIcon(value), t(`side.${value}`)],
    })),
    { value: "random", label: [t("online.random")] },
  ];
  const clocks = [false, true].map((value) => ({
    value,
    label: t(value ? "online.timed" : "online.no-clock"),
  }));
  const times = h(
    "div",
    { class: "online-times", hidden: !wish.timed },
    numberField(t("online.minutes"), MINUTES, wish.minutes, (n) => (wish.minutes = n)),
    numberField(t("online.increment"), INCREMENTS, wish.increment, (n) => (wish.increment = n)),
  );
  const listed = h("input", { type: "checkbox" });
  async function create() {
    const control = wish.timed ? { seconds: wish.minutes * 60, increment: wish.increment } : null;
    const game = await post("/online/games", {
      side: wish.side,
      rules: wish.rules,
      control,
      listed: listed.checked,
    });
    setPref("online", wish);
    await navigate(`/online/${game.id}`);
  }
  return h(
    "section",
    { class: "card stack" },
    choice(t("online.side"), seats, wish.side, (side) => (wish.side = side)),
    choice(
      t("online.clock"),
      clocks,
      wish.timed,
      (timed) => (times.hidden = !(wish.timed = timed)),
    ),
    times,
    rulesPicker(wish.rules, (rules) => (wish.rules = rules)),
    h("label", { class: "check" }, listed, t("online.list-it")),
    button(t("online.create"), create, { icon: "link", kind: "primary" }),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ root, signal, setTitle }) {
  setTitle(t("online.title"));
  const [challenges] = await Promise.all([openChallenges(signal), addStyles("online/online.css")]);
  root.append(
    h(
      "div",
      { class: "page narrow stack" },
      h(
        "div",
        { class: "stack tight" },
        h("h1", null, t("online.title")),
        h("p", { class: "muted" }, t("online.pitch")),
      ),
      challenges,
      h("h2", null, t("online.new")),
      challengeForm(),
      linkButton(t("games.title"), "/games"),
    ),
  );
}
