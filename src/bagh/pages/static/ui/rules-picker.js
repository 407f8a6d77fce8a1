// Choose a rule set and house rules. The server gives their names a meaning.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { choice, choose } from "./controls.js";

const USUAL_CAPTURES = 5;

/** @typedef {{repetition: string, captures: number, reprieve: boolean}} Settings */

/** @param {Settings} rules */
const baseOf = ({ repetition }) => (repetition === "draw" ? "standard" : "traditional");

/** The name of one of the two rule sets, then what differs from it. @param {Settings} rules */
function nameOf(rules) {
  const { repetition, captures, reprieve } = rules;
  const parts = [baseOf(rules), repetition === "ban-both" && "repetition=ban-both"];
  if (captures !== USUAL_CAPTURES) parts.push(`captures=${captures}`);
  else if (reprieve !== (repetition !== "draw")) parts.push(`reprieve=${reprieve ? "on" : "off"}`);
  return parts.filter(Boolean).join(",");
}

/** @type {(name: string) => Settings} */
function settingsOf(name) {
  const [base, ...changes] = name.split(",");
  const given = Object.fromEntries(changes.map((change) => change.split("=")));
  return {
    repetition: given.repetition ?? (base === "standard" ? "draw" : "ban"),
    captures: Number(given.captures ?? USUAL_CAPTURES),
    reprieve: given.reprieve ? given.reprieve === "on" : base !== "standard",
  };
}

/**
 * @param {string} name
 * @param {(name: string) => unknown} onChange
 */
export function rulesPicker(name, onChange) {
  let rules = settingsOf(name);
  const summary = h("p", { class: "muted small" });
  const counts = Array.from({ length: 20 }, (_, n) => h("option", { value: n + 1 }, number(n + 1)));
  const captures = h("select", { onchange: () => change({ captures: +captures.value }) }, counts);
  const repetition = h(
    "select",
    { onchange: () => change({ repetition: repetition.value }) },
    ["ban", "ban-both", "draw"].map((value) =>
      h("option", { value }, t(`rules.repetition-${value}`)),
    ),
  );
  const reprieve = h("input", {
    type: "checkbox",
    onchange: () => change({ reprieve: reprieve.checked }),
  });
  const bases = ["traditional", "standard"].map((value) => ({ value, label: t(`rules.${value}`) }));
  const named = choice(t("rules.legend"), bases, baseOf(rules), (base) => change(settingsOf(base)));

  /** @param {Partial<typeof rules>} changes */
  function change(changes) {
    rules = { ...rules, ...changes };
    draw();
    onChange(nameOf(rules));
  }

  function draw() {
    choose(named, baseOf(rules));
    captures.value = String(rules.captures);
    repetition.value = rules.repetition;
    reprieve.disabled = rules.captures !== USUAL_CAPTURES;
    reprieve.checked = rules.reprieve && !reprieve.disabled;
    const sentences = [
      t(`rules.about-${rules.repetition}`),
      t(reprieve.checked ? "rules.about-reprieve" : "rules.about-captures", {
        count: rules.captures,
      }),
    ];
    fill(summary, sentences.join(" "));
  }

  draw();
  const house = h(
    "details",
    { open: name.includes(",") },
    h("summary", null, t("rules.house")),
    h(
      "div",
      { class: "house-rules" },
      h("label", { class: "field" }, t("rules.captures"), captures),
      h("label", { class: "field" }, t("rules.repetition"), repetition),
      h("label", { class: "check" }, reprieve, t("rules.reprieve")),
    ),
  );
  return h("div", { class: "stack tight" }, named, summary, house);
}
