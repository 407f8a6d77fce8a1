// The part of the settings that says what is on this device.
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { button } from "../ui/controls.js";
import { news, site, tell } from "./backend.js";
import { install } from "./index.js";

const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);

/** @param {boolean} wanted */
function keepEverything(wanted) {
  setPref("keep-everything", wanted);
  if (wanted) navigator.storage?.persist?.().catch(() => {});
  tell(wanted ? "keep" : "forget");
}

function everything() {
  const size = megabytes(site.tables.bytes);
  const text = h("p", { class: "small" });
  const bar = h("progress", { "aria-label": t("site.keep"), hidden: true });
  const keep = button(t("site.keep"), () => keepEverything(true));
  const resume = button(t("site.resume"), () => keepEverything(true));
  const forget = button(t("site.forget"), () => keepEverything(false));
  const element = h("div", { class: "stack tight", hidden: true }, text, bar);
  element.append(h("div", { class: "row" }, keep, resume, forget));

  /** @param {import("./keeping.js").TablesOnDevice} status */
  function draw({ everything, bytes, budget, running, trouble }) {
    const wanted = everything || running || pref("keep-everything", false);
    const stopped = wanted && !everything && !running;
    const state = everything ? "all" : wanted ? "part" : "none";
    const words = t(`site.kept.${state}`, {
      size,
      done: megabytes(bytes),
      budget: megabytes(budget),
    });
    setText(text, stopped && trouble ? `${words} ${t(`site.stopped.${trouble}`)}` : words);
    bar.value = bytes / site.tables.bytes;
    [bar.hidden, keep.hidden] = [!wanted || everything, wanted];
    [resume.hidden, forget.hidden] = [!stopped, !wanted];
    element.hidden = site.tables.packs === site.tables.sliding;
  }
  return { element, draw };
}

/** @param {HTMLDialogElement} dialog */
export function addSettings(dialog) {
  const closing = new AbortController();
  const { signal } = closing;
  dialog.addEventListener("close", () => closing.abort());
  const offline = h("p", { class: "site-offline" }, t("site.offline.preparing"));
  const lasting = h("p", { class: "small muted" });
  const installing = h("div", { class: "small" });
  const tables = everything();
  const canWorkOffline = "serviceWorker" in navigator;

  /** @param {any} event */
  async function draw({ detail: status }) {
    tables.draw(status);
    const ready = status.sliding && canWorkOffline && navigator.serviceWorker.controller;
    const state = !canWorkOffline ? "never" : ready ? "ready" : "preparing";
    setText(offline, t(`site.offline.${state}`));
    setText(lasting, (await navigator.storage?.persisted?.()) ? "" : t("site.evictable"));
  }
  news.addEventListener("tables", draw, { signal });
  navigator.serviceWorker?.addEventListener("controllerchange", () => tell("status"), { signal });
  tell("status");

  if (canWorkOffline && !matchMedia("(display-mode: standalone)").matches) {
    const add = () => {
      install.offer.prompt();
      install.offer = null; // An offer can be taken up only once.
      fill(installing);
    };
    fill(installing, install.offer ? button(t("site.install"), add) : t("site.install-by-menu"));
  }
  const section = h(
    "section",
    { class: "stack tight site-settings" },
    h("h3", null, t("site.device")),
    offline,
    installing,
    tables.element,
    lasting,
  );
  dialog.querySelector(".dialog-close")?.before(section);
}
