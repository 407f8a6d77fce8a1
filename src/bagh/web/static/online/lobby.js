// Offer a game to a friend, and find one's online games again.
import { get, post } from "../core/api.js";
import { addStyles, h } from "../core/dom.js";
import { dateTime, number, t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { outcomeTitle } from "../core/words.js";
import { button, choice } from "../ui/controls.js";
import { pieceIcon } from "../ui/icons.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { termsText } from "./words.js";

const MINUTES = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 180];
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30, 60];
const PAGE = 20;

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
  async function create() {
    const control = wish.timed ? { seconds: wish.minutes * 60, increment: wish.increment } : null;
    const game = await post("/online/games", { side: wish.side, rules: wish.rules, control });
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
    button(t("online.create"), create, { icon: "link", kind: "primary" }),
  );
}

/** @param {import("./types.js").Terms & {seat: import("../core/types.js").Side, created: string}} game */
function row(game) {
  const standing = game.outcome ? outcomeTitle(game.outcome) : t(`online.status.${game.status}`);
  const about = h(
    "span",
    { class: "who" },
    h("strong", null, t("online.you", { side: t(`side.${game.seat}`) })),
    h("span", { class: "muted small" }, `${termsText(game)} · ${dateTime(game.created)}`),
  );
  const badge = h("span", { class: "badge" }, standing);
  return h(
    "li",
    null,
    h("a", { class: "card", href: `/online/${game.id}` }, pieceIcon(game.seat), about, badge),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ root, setTitle }) {
  setTitle(t("online.title"));
  const list = h("ul", { class: "stack tight online-list" });
  const more = button(t("online.more"), load);
  async function load() {
    const games = await get("/online/games", { offset: list.children.length, limit: PAGE + 1 });
    list.append(...games.slice(0, PAGE).map(row));
    more.hidden = games.length <= PAGE;
  }
  await Promise.all([load(), addStyles("online/online.css")]);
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
      challengeForm(),
      list.children.length > 0 && [h("h2", null, t("online.mine")), list, more],
    ),
  );
}
