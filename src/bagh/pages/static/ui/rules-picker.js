// Choose a rule set and house rules, among those that the API lists.
import { about, ruleSet } from "../core/about.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { optionText } from "../core/words.js";
import { button, choice, choose, field } from "./controls.js";
import { note, stack } from "./layout.js";

/** @typedef {import("../core/about.js").RuleSet} RuleSet */

/** @type {(one: RuleSet, other: RuleSet) => string[]} */
const differences = (one, other) =>
  Object.keys(one.options).filter((option) => one.options[option] !== other.options[option]);

/** @type {(rules: RuleSet, option: string) => boolean} The other options may rule a switch out. */
const isFree = (rules, option) =>
  typeof rules.options[option] !== "boolean" ||
  about.rule_sets.some((other) => String(differences(rules, other)) === option);

/** @type {(rules: RuleSet, option: string, setting: string) => RuleSet} */
function nearestWith(rules, option, setting) {
  const changes = (/** @type {RuleSet} */ other) =>
    differences(rules, other).filter((each) => isFree(rules, each)).length;
  return about.rule_sets
    .filter(({ options }) => String(options[option]) === setting)
    .sort((a, b) => changes(a) - changes(b) || a.house.length - b.house.length)[0];
}

/**
 * A tick for a switch, and otherwise a list of the option's settings.
 * @param {string} option
 * @param {unknown} example One of its settings.
 * @param {(setting: string) => void} onChange
 */
function optionField(option, example, onChange) {
  const label = t(`rules.${option}`);
  if (typeof example === "boolean") {
    const tick = h("input", { type: "checkbox", name: option });
    tick.addEventListener("change", () => onChange(String(tick.checked)));
    return { control: tick, element: h("label", { class: "check" }, tick, label) };
  }
  const settings = [...new Set(about.rule_sets.map(({ options }) => options[option]))];
  const select = h("select", { name: option });
  for (const value of settings.sort((a, b) => Number(a) - Number(b) || 0)) {
    const text = typeof value === "number" ? number(value) : optionText("name", option, value);
    select.append(h("option", { value }, text));
  }
  select.addEventListener("change", () => onChange(select.value));
  return { control: select, element: field(label, select) };
}

/**
 * @param {string} name
 * @param {(name: string) => unknown} onChange
 */
export function rulesPicker(name, onChange) {
  let rules = ruleSet(name) ?? about.rule_sets[0];
  const summary = note();
  const bases = about.rule_sets
    .filter(({ house }) => !house.length)
    .map(({ base }) => ({ value: base, label: t(`rules.${base}`) }));
  const named = choice(t("rules.legend"), bases, rules.base, (base) => change(ruleSet(base)));
  const reset = button(t("rules.reset"), () => change(ruleSet(rules.base)), { icon: "undo" });
  const fields = Object.entries(rules.options).map(([option, setting]) =>
    optionField(option, setting, (chosen) => change(nearestWith(rules, option, chosen))),
  );

  /** @param {RuleSet} chosen */
  function change(chosen = rules) {
    rules = chosen;
    draw();
    onChange(rules.name);
  }

  function draw() {
    choose(named, rules.base);
    reset.hidden = !rules.house.length;
    for (const { control } of fields) {
      const setting = rules.options[control.name];
      if (control instanceof HTMLInputElement) control.checked = Boolean(setting);
      else control.value = String(setting);
      control.disabled = !isFree(rules, control.name);
    }
    summary.textContent = Object.entries(rules.options)
      .filter(([, setting]) => setting !== false)
      .map(([option, setting]) => optionText("about", option, setting))
      .join(" ");
  }

  draw();
  const labelled = fields.map(({ element }) => element);
  const house = h(
    "details",
    { open: rules.house.length > 0 },
    h("summary", null, t("rules.house")),
    h("div", { class: "house-rules" }, labelled, reset),
  );
  return stack(named, summary, house);
}
