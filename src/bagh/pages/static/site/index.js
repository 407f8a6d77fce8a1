// What a page does only on the static site: show loading, work offline, and warn of lost storage.
import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { numberFormat, t } from "../core/i18n.js";
import { showError, toast } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { news, startWorker, tell } from "./backend.js";
import { recording } from "./early-games.js";
import { notice, risk, warnOfRisks } from "./notices.js";
import { workOffline } from "./offline.js";

/** @type {(type: string, listener: (detail: any) => unknown, once?: boolean) => void} */
const on = (type, listener, once = false) =>
  news.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    once,
  });

/** Chromium's offer to install the site, which the settings can take up. */
export const install = { offer: /** @type {any} */ (null) };

function showLoading() {
  const [label, bar] = [h("span"), h("progress")];
  const element = h("label", { class: "site-loading small", hidden: true }, label, bar);
  document.body.append(h("aside", { "aria-label": t("site.device") }, element));
  on("loading", (loading) => {
    element.hidden = !loading;
    if (!loading) return;
    const share = numberFormat({ style: "percent" }).format(loading.fraction);
    label.textContent = t(`site.loading.${loading.what}`, { share });
    bar.value = loading.fraction;
  });
}

function keepTables(/** @type {Promise<unknown>} */ idle) {
  const resume = () => pref("keep-everything", false) && tell("keep");
  idle.then(resume);
  addEventListener("online", resume);
  let trouble = "";
  on("tables", (status) => {
    if (status.trouble === "full" && trouble !== "full") toast(t("site.stopped.full"));
    trouble = status.trouble;
  });
}

function onFirstSave() {
  setPref("saved", true);
  navigator.storage?.persist?.().catch(() => {});
}

/** The saved games could not be read, though the browser seemed willing to store. */
async function onUnsaved() {
  if ((await risk()) !== "refused") notice(() => t("site.risk.refused.text"));
}

export function start() {
  recording();
  startWorker();
  showLoading();
  warnOfRisks();
  // These downloads come after Python's, and after the reply that somebody may be waiting for.
  const idle = new Promise((done) => on("idle", done, true));
  workOffline(idle);
  keepTables(idle);
  // Pages that are estimating ask again when they hear that the browser is online.
  on("reachable", () => dispatchEvent(new Event("online")));
  on("saved", onFirstSave, true);
  on("unsaved", onUnsaved, true);
  on("refused", (cause) => showError(new ApiError(0, cause)));
  addEventListener("beforeinstallprompt", (event) => (install.offer = event));
}
