// Say how this browser may lose a person's games or files, before it does.
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { copy } from "../ui/files.js";
import { HOME } from "./built.js";
import { probeStorage } from "./store.js";

/** @typedef {"refused" | "private" | "in-app" | "home-screen" | "safari"} Risk */

const { userAgent } = navigator;
/** Every browser on an iPhone is this one underneath. */
const isWebKit = /AppleWebKit/.test(userAgent) && !/Chrome\/|Android/.test(userAgent);
/** A chat app's own browser says so in its name, or on an iPhone has no service worker. */
const isInApp =
  /; wv\)|\b(FBAN|FBAV|Instagram|Line|MicroMessenger|Snapchat)\b/.test(userAgent) ||
  (isWebKit && isSecureContext && !navigator.serviceWorker);

export const isInstalled =
  matchMedia("(display-mode: standalone)").matches || !!(/** @type {any} */ (navigator).standalone);

/** @type {Promise<Risk | null> | undefined} */
let found;

/** The gravest that applies. */
export function risk() {
  return (found ??= probeStorage(HOME).then((trouble) => {
    if (trouble) return trouble;
    if (isWebKit && isInstalled) return "home-screen";
    return isInApp ? "in-app" : isWebKit ? "safari" : null;
  }));
}

/**
 * A notice above every page. It is drawn again with each page, and by what this returns.
 * @param {() => import("../core/dom.js").Child} content
 */
export function notice(content) {
  const element = h("p", { class: "notice small site-notice", hidden: true });
  const draw = () => {
    fill(element, content());
    element.hidden = !element.firstChild;
  };
  document.getElementById("main")?.before(h("div", { "aria-live": "polite" }, element));
  addEventListener("bagh:page", draw);
  draw();
  return draw;
}

/** @type {(label: string, text: string) => HTMLElement} */
function copyable(label, text) {
  const field = h("textarea", { readonly: true, rows: 2, "aria-label": label }, text);
  const status = h("p", { class: "small", role: "status" });
  const action = button(label, () => copy(field, status));
  return h("div", { class: "stack tight" }, field, action, status);
}

/** @param {Risk} kind */
export async function explain(kind) {
  const dialog = openDialog(
    t(`site.risk.${kind}`),
    h("p", null, t(`site.risk.${kind}.text`)),
    kind === "in-app" && copyable(t("site.copy-link"), location.href),
    h(
      "div",
      { class: "row end" },
      button(t("site.understood"), () => dialog.close(), { kind: "primary" }),
    ),
  );
  await new Promise((closed) => dialog.addEventListener("close", closed));
}

/** In place of a download that would be dropped. @param {{blob: Blob, name: string}} download */
async function handOver({ blob, name }) {
  const files = [new File([blob], name, { type: blob.type })];
  const share = () => navigator.share({ files }).catch(() => {});
  openDialog(
    t("site.no-downloads"),
    h("p", null, t("site.no-downloads.text")),
    // eslint-disable-next-line no-restricted-properties -- it is used only where it exists
    navigator.canShare?.({ files }) && button(t("site.share-file"), share, { kind: "primary" }),
    !blob.type.startsWith("image/") && copyable(t("site.copy-text"), await blob.text()),
  );
}

/** One line, until the person has read what is behind it. The settings always have it. */
export async function warnOfRisks() {
  if (isInApp) {
    addEventListener("bagh:save", (event) => {
      event.preventDefault();
      handOver(/** @type {CustomEvent} */ (event).detail);
    });
  }
  const kind = await risk();
  if (!kind) return;
  const read = async () => {
    await explain(kind);
    setPref(`read-${kind}`, true);
    draw();
  };
  // Safari's week begins only when there is something to lose.
  const due = () => !pref(`read-${kind}`, false) && (kind !== "safari" || pref("saved", false));
  const draw = notice(() => due() && [t(`site.risk.${kind}`), button(t("site.more"), read)]);
}
