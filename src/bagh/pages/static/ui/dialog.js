// Modal dialogs. The browser traps the focus, closes them on Escape and gives the focus back.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { clearToast, keepNoticesOnTop } from "../core/notice.js";
import { button } from "./controls.js";

/**
 * @param {string} title
 * @param {...import("../core/dom.js").Child} children
 */
export function openDialog(title, ...children) {
  /** @type {() => void} */
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h(
      "div",
      { class: "stack" },
      h("h2", null, title),
      ...children,
      button(t("common.close"), close, {
        icon: "close",
        kind: "quiet dialog-close",
        iconOnly: true,
      }),
    ),
  );
  addEventListener("bagh:page", close);
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  dialog.addEventListener("close", () => {
    removeEventListener("bagh:page", close);
    keepNoticesOnTop();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  clearToast();
  keepNoticesOnTop();
  return dialog;
}

/**
 * @param {{title: string, text?: string, confirm?: string, cancel?: string}} words
 * @returns {Promise<boolean>}
 */
export function confirmDialog({
  title,
  text,
  confirm = t("common.ok"),
  cancel = t("common.cancel"),
}) {
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    title,
    text ? h("p", null, text) : null,
    h(
      "div",
      { class: "row end" },
      button(cancel, () => dialog.close()),
      button(confirm, () => dialog.close("yes"), { kind: "primary" }),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}
