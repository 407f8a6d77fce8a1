// Every way to learn, and under them what teachers and programmers look for.
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onSite } from "../core/urls.js";
import { cardLink, dailyCard, rulesCard } from "../ui/suggestion.js";

/** @type {(href: string, icon: string, title: string, text: string) => HTMLElement} */
const card = (href, icon, title, text) => cardLink({ href, icon, title, text });

/** @type {import("../core/router.js").Page} */
export function show({ root, setTitle }) {
  setTitle(t("nav.learn"));
  const cards = [
    cardLink(dailyCard()),
    cardLink(rulesCard()),
    card("/lessons", "cap", t("lessons.title"), t("lessons.card")),
    card("/puzzles", "puzzle", t("puzzles.title"), t("puzzles.card")),
    card("/openings", "chart", t("openings.title"), t("openings.card")),
    card("/analysis", "search", t("analysis.title"), t("home.analyse-text")),
    card("/teach", "edit", t("teach.title"), t("teach.card")),
  ];
  const api = h("a", { href: "/api/v1/openapi.json" }, t("nav.api"));
  fill(
    root,
    h(
      "div",
      { class: "page stack" },
      h("h1", null, t("nav.learn")),
      h("div", { class: "card-grid link-cards" }, cards),
      !onSite && h("p", { class: "small" }, api),
    ),
  );
}
