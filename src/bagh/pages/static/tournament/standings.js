// The standings as a table, and how ties are broken.
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { nameText } from "../online/name.js";

/**
 * @param {import("./types.js").Standing[]} lines
 * @param {number | null} [you]
 */
export function standingsTable(lines, you) {
  const heads = ["rank", "player", "points", "opponents", "beaten"].map((column) =>
    h("th", { scope: "col", class: column }, t(`tournament.column.${column}`)),
  );
  const rows = lines.map((line) =>
    h(
      "tr",
      { "aria-current": line.player === you ? "true" : null },
      h("td", { class: "rank" }, number(line.rank)),
      h(
        "th",
        { scope: "row", class: "player" },
        nameText(line.name),
        line.withdrawn && h("span", { class: "muted small" }, ` ${t("tournament.left")}`),
      ),
      h("td", { class: "points" }, number(line.points)),
      h("td", null, number(line.opponents_points)),
      h("td", null, number(line.beaten_points)),
    ),
  );
  return [
    h(
      "table",
      { class: "standings" },
      h("thead", null, h("tr", null, heads)),
      h("tbody", null, rows),
    ),
    h("p", { class: "muted small tie-break" }, t("tournament.tie-break")),
  ];
}
