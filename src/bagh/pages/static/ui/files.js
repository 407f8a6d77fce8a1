// Take a file from the person, or hand them something: as a file, or on the clipboard.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "./controls.js";
import { stack } from "./layout.js";

/** A button that asks for a file. @type {(label: string, take: (file: File) => unknown) => HTMLElement[]} */
export function fileButton(label, take) {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await take(picker.files[0]);
    picker.value = ""; // Or the same file could not be chosen again.
  });
  return [button(label, () => picker.click(), { icon: "upload" }), picker];
}

/** @type {(blob: Blob, name: string) => void} */
export function save(blob, name) {
  // The static site steps in where a browser would drop the download.
  const offer = new CustomEvent("bagh:save", { detail: { blob, name }, cancelable: true });
  if (!dispatchEvent(offer)) return;
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {HTMLElement} status Says whether it worked.
 */
export async function copy(field, status) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = t("common.copied");
  } catch {
    // Plain HTTP, as on a home network, has only the older way.
    status.textContent = t(document.execCommand("copy") ? "common.copied" : "export.selected");
  }
}

/** A link to hand on, with a button that copies it. @type {(url: string, label: string) => HTMLElement} */
export function linkToCopy(url, label) {
  const link = h("input", { readonly: true, value: url, "aria-label": label });
  const status = h("p", { class: "small", role: "status" });
  async function copyLink() {
    await copy(link, status);
    status.scrollIntoView({ block: "nearest" });
  }
  const copying = button(t("export.copy-link"), copyLink, { icon: "link" });
  return stack(h("div", { class: "row link-row" }, link, copying), status);
}
