// Ask for a name: the visitor's own, or one in a tournament.
import { get, put } from "../core/api.js";
import { h, setText } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/** A name in any script, which must not reorder the text around it. @param {string} name */
export const nameText = (name) => h("bdi", null, name);

/** @returns {Promise<string>} */
export const ownName = async () => (await get("/online/name")).name ?? "";

/** @param {string} name */
export const saveOwnName = (name) => put("/online/name", { name });

/** @param {string} value */
export const nameInput = (value) => h("input", { value, dir: "auto", autocomplete: "off" });

/**
 * A form that shows why it was refused beside its fields, which keep what was typed.
 * @param {string} label Of its button.
 * @param {() => Promise<unknown>} submit
 * @param {...import("../core/dom.js").Child} fields
 */
export function form(label, submit, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  let running = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (running) return;
    running = true;
    setText(problem, "");
    await submit().catch((error) => setText(problem, errorText(error)));
    running = false;
  }
  const send = h("button", { class: "button primary" }, label);
  return h("form", { class: "stack", onsubmit }, ...fields, problem, send);
}

/**
 * @param {string} title
 * @param {string} name
 * @param {(name: string) => Promise<unknown>} save
 * @param {string} [note]
 */
export function askName(title, name, save, note) {
  const input = nameInput(name);
  const submit = () => save(input.value).then(() => dialog.close());
  const fields = [field(t("online.name"), input), note ? h("p", { class: "muted" }, note) : null];
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(title, form(t("common.ok"), submit, fields));
  input.select();
}
