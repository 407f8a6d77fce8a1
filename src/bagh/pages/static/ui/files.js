// Hand something to the person: as a file, or on the clipboard.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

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
