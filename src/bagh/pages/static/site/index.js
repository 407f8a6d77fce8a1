// What a page does only on the static site: show loading, work offline, and take up new versions.
import { fill, h } from "../core/dom.js";
import { numberFormat, t } from "../core/i18n.js";
import { toast } from "../core/notice.js";
import { pref } from "../core/prefs.js";
import { currentAddress } from "../core/urls.js";
import { button } from "../ui/controls.js";
import { isSaving, news, site, tell } from "./backend.js";

/** A phone that stays open looks for a new version no more often than this. */
const UPDATE_MS = 3_600_000;
const SETTLE_MS = 700;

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

/** A notice above every page. @param {() => import("../core/dom.js").Child} content */
function notice(content) {
  const element = h("p", { class: "notice site-notice row spread" });
  const draw = () => {
    fill(element, content());
    element.hidden = !element.firstChild;
  };
  document.getElementById("main")?.before(h("div", { "aria-live": "polite" }, element));
  addEventListener("bagh:page", draw);
  draw();
  return draw;
}

const atHome = () => currentAddress().path === "/";

/** A new version waits until the person comes back to the first page, or closes the site. */
function followUpdates(/** @type {ServiceWorkerRegistration} */ registration) {
  let checked = Date.now();
  const { serviceWorker } = navigator;
  let [asked, replaced] = [false, false];
  const ready = () => replaced || (registration.active && registration.waiting);
  const update = () => {
    if (!ready() || !atHome() || isSaving()) return;
    if (replaced) return location.reload();
    asked = true;
    registration.waiting?.postMessage(site.cache);
  };
  // By the time that this happens, the person may have begun another game.
  serviceWorker.addEventListener("controllerchange", () => {
    replaced = asked;
    update();
  });
  serviceWorker.controller?.postMessage(site.cache);
  const draw = notice(
    () => !!ready() && atHome() && [t("site.update"), button(t("site.update-now"), update)],
  );
  const watch = () => registration.installing?.addEventListener("statechange", draw);
  registration.addEventListener("updatefound", watch);
  watch();
  // Chromium puts off a change of workers while the page is still fetching its files.
  addEventListener("bagh:page", () => setTimeout(update, SETTLE_MS));
  document.addEventListener("visibilitychange", () => {
    if (Date.now() - checked < UPDATE_MS) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

/**
 * Service workers fail on plain HTTP, or where storage is refused. The settings then say so.
 * @param {Promise<unknown>} idle
 */
async function workOffline(idle) {
  const { serviceWorker } = navigator;
  const known = await serviceWorker.getRegistration();
  if (known?.active && known.scope === new URL(".", location.href).href) {
    return followUpdates(known);
  }
  await idle;
  followUpdates(await serviceWorker.register("service-worker.js"));
}

export function start() {
  showLoading();
  // These downloads come after Python's, and after the reply that somebody may be waiting for.
  const idle = new Promise((done) => on("idle", done, true));
  workOffline(idle).catch(() => {});
  const resume = () => pref("keep-everything", false) && tell("keep");
  idle.then(resume);
  addEventListener("online", resume);
  // Pages that are estimating ask again when they hear that the browser is online.
  on("reachable", () => dispatchEvent(new Event("online")));
  on("saved", () => navigator.storage?.persist?.().catch(() => {}), true);
  on("unsaved", () => notice(() => t("site.unsaved")), true);
  let trouble = "";
  on("tables", (status) => {
    if (status.trouble === "full" && trouble !== "full") toast(t("site.stopped.full"));
    trouble = status.trouble;
  });
  addEventListener("beforeinstallprompt", (event) => (install.offer = event));
}
