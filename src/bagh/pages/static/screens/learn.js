// Every way to learn, and under them what teachers and programmers look for.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { onSite } from "../core/urls.js";
import { showPage } from "../ui/layout.js";
import { cardLink, dailyCard, rulesCard } from "../ui/suggestion.js";

/** @type {(href: string, icon: string, title: string, text: string) => HTMLElement} */
const link = (href, icon, title, text) => cardLink({ href, icon, title, text });

/** @type {import("../core/router.js").Page} */
export function show(visit) {
  const cards = [
    cardLink(dailyCard()),
    cardLink(rulesCard()),
    link("/lessons", "cap", t("lessons.title"), t("lessons.card")),
    link("/puzzles", "puzzle", t("puzzles.title"), t("puzzles.card")),
    link("/openings", "chart", t("openings.title"), t("openings.card")),
    link("/analysis", "search", t("analysis.title"), t("home.analyse-text")),
    link("/teach", "edit", t("teach.title"), t("teach.card")),
  ];
  const api = h("a", { href: "/api/v1/openapi.json" }, t("nav.api"));
  const grid = h("div", { class: "card-grid link-cards" }, cards);
  showPage(visit, "", t("nav.learn"), grid, !onSite && h("p", { class: "small" }, api));
}
