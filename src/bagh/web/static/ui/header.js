// The bar at the top of every page, and the settings behind it.
import { playSound } from "../board/sounds.js";
import { about } from "../core/about.js";
import { fill, h } from "../core/dom.js";
import { LANGUAGES, setLanguage, t } from "../core/i18n.js";
import { pref, prefsAreNewer, setPref } from "../core/prefs.js";
import { render } from "../core/router.js";
import { button, choice } from "./controls.js";
import { openDialog } from "./dialog.js";
import { icon, pieceIcon } from "./icons.js";

/** `also` is another path that belongs to the item. */
const NAVIGATION = [
  { href: "/", label: "nav.play", icon: "play", also: "/play" },
  { href: "/online", label: "online.nav", icon: "users" },
  { href: "/analysis", label: "nav.analyse", icon: "search", also: "/editor" },
  { href: "/lessons", label: "lessons.title", icon: "cap" },
  { href: "/puzzles", label: "puzzles.title", icon: "puzzle" },
  { href: "/games", label: "nav.games", icon: "list" },
  { href: "/rules", label: "nav.rules", icon: "book" },
];

function applyTheme() {
  document.documentElement.dataset.theme = pref("theme", "auto");
}

function openSettings() {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({
    value,
    label,
    lang: value,
  }));
  const themes = ["auto", "light", "dark"].map((value) => ({
    value,
    label: t(`settings.${value}`),
  }));
  const sounds = [true, false].map((value) => ({
    value,
    label: t(value ? "settings.on" : "settings.off"),
  }));
  const automatic = { value: "auto", label: t("settings.auto") };
  const dialog = openDialog(
    t("settings.title"),
    choice(
      t("settings.language"),
      [automatic, ...languages],
      pref("language", "auto"),
      async (name) => {
        await setLanguage(name);
        await render();
        openSettings();
      },
    ),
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
  /** @type {HTMLElement | null} */ (dialog.querySelector(":checked"))?.focus();
}

/** @param {(typeof NAVIGATION)[number]} item */
function navLink({ href, label, icon: name, also }) {
  if (href === "/online" && !about.hosted) return null;
  const here = [href, also].includes(`/${location.pathname.split("/")[1]}`);
  return h(
    "a",
    { href, "aria-current": here ? "page" : null },
    icon(name),
    h("span", null, t(label)),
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

export function installHeader() {
  applyTheme();
  addEventListener("bagh:page", draw);
}
