// The bar at the top of every page, and the settings behind it.
import { playSound } from "../board/sounds.js";
import { about } from "../core/about.js";
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { languageOptions, number, setLanguage, t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { pref, prefsAreNewer, setPref } from "../core/prefs.js";
import { render } from "../core/router.js";
import { currentAddress, onSite } from "../core/urls.js";
import { button, choice, choose } from "./controls.js";
import { openDialog } from "./dialog.js";
import { icon, pieceIcon } from "./icons.js";

const LEARNING = ["/rules", "/lessons", "/puzzles", "/openings", "/teach", "/set", "/worksheet"];
/** `also` has the other paths that belong to an item. A phone finds the analysis under Learn. */
const NAVIGATION = [
  { href: "/", label: "nav.play", icon: "play", also: ["/play", "/friend", "/m"] },
  { href: "/online", label: "online.nav", icon: "users", also: ["/tournaments"] },
  { href: "/learn", label: "nav.learn", icon: "cap", also: LEARNING },
  { href: "/analysis", label: "nav.analyse", icon: "search", also: ["/editor"], kind: "wide-only" },
  { href: "/games", label: "nav.games", icon: "list", also: ["/review"] },
  { href: "/progress", label: "progress.title", icon: "chart", also: [] },
];

const YOUR_MOVE_POLL_MS = 30_000;
const yourMove = h("b", { class: "badge yours", hidden: true });
const darkSystem = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme() {
  const theme = pref("theme", "auto");
  const dark = theme === "auto" ? darkSystem.matches : theme === "dark";
  document.documentElement.dataset.theme = dark ? "dark" : "light";
}

/** @param {string} name */
async function changeLanguage(name) {
  await setLanguage(name);
  await render();
  openSettings();
}

function openSettings() {
  const themes = ["auto", "light", "dark"].map((value) => ({
    value,
    label: t(`settings.${value}`),
  }));
  const sounds = [true, false].map((value) => ({
    value,
    label: t(value ? "settings.on" : "settings.off"),
  }));
  const automatic = { value: "auto", label: t("settings.auto") };
  const chosen = pref("language", "auto");
  const languageChoice = choice(
    t("settings.language"),
    [automatic, ...languageOptions()],
    chosen,
    (name) =>
      changeLanguage(name).catch((error) => {
        choose(languageChoice, chosen);
        showError(error);
      }),
  );
  const dialog = openDialog(
    t("settings.title"),
    languageChoice,
    choice(t("settings.theme"), themes, pref("theme", "auto"), (theme) => {
      setPref("theme", theme);
      applyTheme();
    }),
    choice(t("settings.sound"), sounds, pref("sound", true), (on) => {
      setPref("sound", on);
      playSound("move");
    }),
    prefsAreNewer() && h("p", { class: "notice" }, t("settings.newer")),
  );
  if (onSite) import("../site/settings.js").then((site) => site.addSettings(dialog), showError);
  /** @type {HTMLElement | null} */ (dialog.querySelector(":checked"))?.focus();
}

/** @param {(typeof NAVIGATION)[number]} item */
function navLink({ href, label, icon: name, also, kind }) {
  if (href === "/online" && !about.hosted) return null;
  const here = [href, ...also].includes(`/${currentAddress().path.split("/")[1]}`);
  return h(
    "a",
    { href, class: kind, "aria-current": here ? "page" : null },
    icon(name),
    h("span", null, t(label)),
    href === "/games" && yourMove,
  );
}

function draw() {
  const skip = () => document.getElementById("main")?.focus();
  fill(
    /** @type {HTMLElement} */ (document.getElementById("header")),
    button(t("nav.skip"), skip, { kind: "primary skip" }),
    h("a", { class: "brand", href: "/" }, pieceIcon("tigers"), h("span", null, t("app.name"))),
    h("nav", { "aria-label": t("nav.label") }, NAVIGATION.map(navLink)),
    button(t("settings.title"), openSettings, {
      icon: "settings",
      kind: "quiet settings",
      iconOnly: true,
    }),
  );
}

/** Mark "Games" with the number of online games, other than the one on show, that wait for a move. */
async function countYourMoves() {
  if (document.hidden) return;
  /** @type {{id: string}[]} */
  const games = await get("/online/games", { your_move: true }).catch(() => []);
  const count = games.filter(({ id }) => currentAddress().path !== `/online/${id}`).length;
  yourMove.hidden = !count;
  const spoken = h("span", { class: "visually-hidden" }, t("games.your-move", { count }));
  fill(yourMove, count > 0 && [h("span", { "aria-hidden": true }, number(count)), spoken]);
}

export function installHeader() {
  darkSystem.addEventListener("change", applyTheme);
  addEventListener("bagh:page", draw);
  if (!about.hosted) return;
  addEventListener("bagh:page", countYourMoves);
  document.addEventListener("visibilitychange", countYourMoves);
  setInterval(countYourMoves, YOUR_MOVE_POLL_MS);
}
