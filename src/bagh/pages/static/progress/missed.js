// The ideas that a person misses most, each as a link to its puzzles.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkButton } from "../ui/controls.js";

/** @typedef {{id: string, name: string, missed: number}} Missed */

const MOST = 3;

/** @param {Missed[]} missed The most missed first. */
export function mostMissed(missed) {
  const links = missed.slice(0, MOST).map(({ id, name, missed: count }) => {
    const link = linkButton(name, `/puzzles?motif=${id}`, { icon: "repeat" });
    link.append(h("span", { class: "muted small" }, t("puzzles.missed", { count })));
    return link;
  });
  const title = h("h2", null, t("puzzles.most-missed"));
  return links.length > 0 && h("section", { class: "card stack tight missed" }, title, links);
}
