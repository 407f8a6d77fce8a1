// Set up a tournament, or go back to one's own.
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { clockPicker } from "../game/clock.js";
import { form, nameInput, nameText } from "../online/name.js";
import { choice, field } from "../ui/controls.js";
import { note, showPage } from "../ui/layout.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { loadStyles } from "./feed.js";
import { roundsInput } from "./organiser.js";

function newTournament() {
  /** @type {{rules: string, duels: boolean, control: import("../online/types.js").Control | null}} */
  const terms = { rules: "traditional", duels: true, control: { seconds: 300, increment: 3 } };
  const [name, rounds] = [nameInput(""), roundsInput(4)];
  const formats = [
    { value: true, label: t("duel.title") },
    { value: false, label: t("tournament.one-game") },
  ];
  async function create() {
    const wish = { ...terms, name: name.value, rounds: Number(rounds.value) };
    await navigate(`/tournaments/${(await post("/tournaments", wish)).id}`);
  }
  return form(
    t("tournament.create"),
    create,
    field(t("tournament.name"), name),
    field(t("tournament.rounds"), rounds),
    note(t("tournament.rounds-text")),
    choice(t("tournament.format"), formats, terms.duels, (duels) => (terms.duels = duels)),
    note(t("duel.option"), ". ", t("duel.about")),
    clockPicker(terms.control, (control) => (terms.control = control)),
    rulesPicker(terms.rules, (rules) => (terms.rules = rules)),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show(visit) {
  /** @type {[{id: string, name: string, created: string}[], unknown]} */
  const [own] = await Promise.all([get("/tournaments"), loadStyles()]);
  const links = own.map(({ id, name, created }) =>
    h(
      "a",
      { class: "card row spread", href: `/tournaments/${id}` },
      h("strong", null, nameText(name)),
      h("span", { class: "muted small" }, dateTime(created)),
    ),
  );
  showPage(
    visit,
    "narrow tournament",
    t("tournament.title"),
    h("p", { class: "muted" }, t("tournament.pitch")),
    own.length > 0 && [h("h2", null, t("tournament.yours")), links],
    h("h2", null, t("tournament.new")),
    h("section", { class: "card" }, newTournament()),
  );
}
