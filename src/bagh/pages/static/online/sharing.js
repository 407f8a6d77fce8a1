// A link to hand on, with its QR code.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOnlyHere } from "../core/urls.js";
import { button } from "../ui/controls.js";
import { copy } from "../ui/files.js";
import { note, row } from "../ui/layout.js";

/**
 * @param {string} link
 * @param {string} qr The address of its picture.
 * @param {string} label
 */
export function sharing(link, qr, label) {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const status = h("p", { class: "small", role: "status" });
  return h(
    "div",
    { class: "stack tight sharing" },
    row(
      field,
      button(t("common.copy"), () => copy(field, status), { icon: "link", kind: "primary" }),
    ),
    status,
    h("img", { src: qr, alt: t("online.qr"), width: 200, height: 200 }),
    isOnlyHere(link) && note(t("online.only-here")),
  );
}
