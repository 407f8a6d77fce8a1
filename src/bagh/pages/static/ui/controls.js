// Buttons and small groups of options.
import { h } from "../core/dom.js";
import { number } from "../core/i18n.js";
import { clearToast, showError } from "../core/notice.js";
import { icon } from "./icons.js";

/** @typedef {{icon?: string, kind?: string, iconOnly?: boolean}} Look */

let groups = 0;

/**
 * @param {string} label
 * @param {Look} look
 */
function appearance(label, { icon: name, kind = "", iconOnly = false }) {
  const named = iconOnly ? { "aria-label": label, title: label } : {};
  return {
    attributes: { class: `button ${kind}${iconOnly ? " icon-only" : ""}`, ...named },
    content: [name ? icon(name) : null, !iconOnly && h("span", null, label)],
  };
}

/**
 * A button. It ignores clicks while its action runs, and shows the action's error.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Look} [look]
 */
export function button(label, action, look = {}) {
  const { attributes, content } = appearance(label, look);
  let running = false;
  /** @param {MouseEvent} event */
  async function onclick(event) {
    if (running || element.getAttribute("aria-disabled") === "true") return;
    running = true;
    clearToast(); // It answered the last action, and might cover the answer to this one.
    try {
      await action(event);
    } catch (error) {
      showError(error);
    }
    running = false;
  }
  const element = h("button", { type: "button", ...attributes, onclick }, content);
  return element;
}

/** @type {(label: string, icon: string, action: () => unknown) => HTMLElement} For a toolbar. */
export const tool = (label, icon, action) => button(label, action, { icon, kind: "quiet" });

/** @type {typeof tool} With its label only for screen readers, and as a tooltip. */
export const iconButton = (label, icon, action) =>
  button(label, action, { icon, kind: "quiet", iconOnly: true });

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {unknown} enabled
 */
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} label
 * @param {string} href
 * @param {Look} [look]
 */
export function linkButton(label, href, look = {}) {
  const { attributes, content } = appearance(label, look);
  return h("a", { href, ...attributes }, content);
}

/**
 * One of a few options, as a row of radio buttons.
 * @template {string | number | boolean} T
 * @param {string} legend
 * @param {{value: T, label: import("../core/dom.js").Child, lang?: string}[]} options
 * @param {T} value
 * @param {(value: T) => unknown} onChange
 */
export function choice(legend, options, value, onChange) {
  const name = `choice-${++groups}`;
  const radios = options.map((option) => {
    const checked = option.value === value;
    const onchange = () => onChange(option.value);
    const input = h("input", {
      type: "radio",
      name,
      value: String(option.value),
      checked,
      onchange,
    });
    return h("label", { lang: option.lang }, input, h("span", null, option.label));
  });
  return h("fieldset", { class: "choice" }, h("legend", null, legend), h("div", null, radios));
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => h("label", { class: "field" }, label, control);

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => unknown) => HTMLElement} */
export function tick(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return h("label", { class: "check" }, box, label);
}

/** The options of a `select` from one number to another. @type {(first: number, last: number) => HTMLElement[]} */
export const numberOptions = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, n) =>
    h("option", { value: first + n }, number(first + n)),
  );

/**
 * Show an option of a `choice` as chosen.
 * @param {HTMLElement} group
 * @param {string} value
 */
export function choose(group, value) {
  for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === value;
}
