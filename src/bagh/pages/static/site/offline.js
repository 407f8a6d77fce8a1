// Keep the site's files on the device through its service worker, and take up new versions.
import { t } from "../core/i18n.js";
import { currentAddress } from "../core/urls.js";
import { button } from "../ui/controls.js";
import { isSaving } from "./backend.js";
import { HOME, site } from "./built.js";
import { notice } from "./notices.js";

/** A phone that stays open looks for a new version no more often than this. */
const UPDATE_MS = 3_600_000;

/** Whether the last try at storing the files failed. */
let stopped = false;
let wasIdle = false;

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
  addEventListener("bagh:page", update);
  document.addEventListener("visibilitychange", () => {
    if (Date.now() - checked < UPDATE_MS) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

async function installed() {
  const known = await navigator.serviceWorker.getRegistration();
  return known?.active && known.scope === HOME ? known : null;
}

/** Install the service worker, or have it fetch again what the browser has cleared. */
async function storeFiles() {
  stopped = false;
  const known = await installed();
  if (known) return known.active?.postMessage("fill");
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const { installing } = registration;
  installing?.addEventListener("statechange", () => {
    if (installing.state === "activated") followUpdates(registration);
    if (installing.state === "redundant" && !registration.active) stopped = true;
  });
}

/** @param {Promise<unknown>} idle When nobody is waiting for a download any more. */
export async function workOffline(idle) {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("message", () => (stopped = true));
  // It fails where storage is refused.
  const known = await installed().catch(() => null);
  if (known) followUpdates(known);
  await idle;
  wasIdle = true;
  addEventListener("online", keepFiles);
  keepFiles();
}

/** Until Python has come, this would only download it a second time. */
export function keepFiles() {
  if (wasIdle) storeFiles().catch(() => (stopped = true));
}

/** @returns {Promise<"ready" | "preparing" | "stopped" | "never">} As the device is just now. */
export async function stateOfFiles() {
  try {
    const registration = await installed();
    const kept = await (await caches.open(`${HOME} ${site.cache}`)).keys();
    if (registration && kept.length >= site.files) return "ready";
    return stopped ? "stopped" : "preparing";
  } catch {
    return "never";
  }
}
