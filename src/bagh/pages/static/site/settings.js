// The part of the settings that says what is on this device.
import { fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { assetUrl } from "../core/urls.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { news, tell } from "./backend.js";
import { site } from "./built.js";
import { install } from "./index.js";
import { isInstalled, risk } from "./notices.js";
import { keepFiles, stateOfFiles } from "./offline.js";

/** @typedef {import("./keeping.js").TablesOnDevice} TablesOnDevice */

/** Another tab, or the browser itself, may change what is stored at any time. */
const REFRESH_MS = 1000;

const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);

/** @param {"keep" | "pause" | "forget"} order */
function command(order) {
  setPref("keep-everything", order === "keep");
  if (order === "keep") navigator.storage?.persist?.().catch(() => {});
  tell(order);
}

async function remove() {
  const words = { title: t("site.forget.question"), text: t("site.forget.text") };
  if (await confirmDialog({ ...words, confirm: t("site.forget.yes") })) command("forget");
}

function everything() {
  const size = megabytes(site.tables.bytes);
  const text = h("p", { class: "small" });
  const bar = h("progress", { "aria-label": t("site.keep") });
  const keep = button(t("site.keep"), () => command("keep"));
  const pause = button(t("site.pause"), () => command("pause"));
  const resume = button(t("site.resume"), () => command("keep"));
  const forget = button(t("site.forget"), remove);
  const element = h("div", { class: "stack tight", hidden: true }, text, bar);
  element.append(h("div", { class: "row" }, keep, pause, resume, forget));

  /** @param {TablesOnDevice} status */
  function draw({ placement, bytes, budget, trouble }) {
    const wanted = pref("keep-everything", false);
    const state = placement === "none" && wanted ? "part" : placement;
    const amounts = { size, done: megabytes(bytes), budget: megabytes(budget) };
    const stopped = state === "part" && (wanted ? trouble : "paused");
    const why = stopped ? ` ${t(`site.stopped.${stopped}`)}` : "";
    setText(text, t(`site.kept.${state}`, amounts) + why);
    bar.value = bytes / site.tables.bytes;
    bar.hidden = state !== "part";
    [keep.hidden, forget.hidden] = [state !== "none", state === "none"];
    [pause.hidden, resume.hidden] = [state !== "part" || !!stopped, !stopped];
    element.hidden = false;
  }
  return { element, draw };
}

/** @param {TablesOnDevice} tables */
async function offlineState({ sliding, trouble }) {
  const files = await stateOfFiles();
  if (files === "never" || (files === "ready" && sliding)) return files;
  if (trouble === "full") return "full";
  return files === "stopped" || trouble || !navigator.onLine ? "stopped" : "preparing";
}

function installing() {
  const element = h("div", { class: "small" });
  const add = () => {
    install.offer.prompt();
    install.offer = null; // An offer can be taken up only once.
    fill(element);
  };
  fill(element, install.offer ? button(t("site.install"), add) : t("site.install-by-menu"));
  return element;
}

/** @param {HTMLDialogElement} dialog */
export async function addSettings(dialog) {
  const [kind, persisted] = await Promise.all([risk(), navigator.storage?.persisted?.()]);
  if (!dialog.open) return;
  const stores = kind !== "refused" && kind !== "private";
  const first = t(stores ? "site.offline.checking" : "site.offline.unstored");
  const offline = h("p", { class: "site-offline" }, first);
  const tables = everything();
  const warning = kind ? t(`site.risk.${kind}.text`) : !persisted && t("site.evictable");
  const licences = { href: assetUrl("licences.txt"), target: "_blank", class: "small" };
  const section = h(
    "section",
    { class: "stack tight site-settings" },
    h("h3", null, t("site.device")),
    offline,
    !kind && !isInstalled && navigator.serviceWorker && installing(),
    site.tables.packs > site.tables.sliding && tables.element,
    warning && h("p", { class: "small muted" }, warning),
    h("a", licences, t("site.licences")),
  );
  dialog.querySelector(".dialog-close")?.before(section);
  if (!stores) return;

  /** @param {any} event */
  async function draw({ detail: status }) {
    tables.draw(status);
    setText(offline, t(`site.offline.${await offlineState(status)}`));
  }
  news.addEventListener("tables", draw);
  const timer = setInterval(() => tell("status"), REFRESH_MS);
  dialog.addEventListener("close", () => {
    news.removeEventListener("tables", draw);
    clearInterval(timer);
  });
  tell("status");
  keepFiles();
}
