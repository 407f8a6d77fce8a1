// The rules on one illustrated page.
import { diagram } from "../board/diagram.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setPref } from "../core/prefs.js";
import { linkButton } from "../ui/controls.js";
import { row, showPage, stack } from "../ui/layout.js";

/** @type {Record<string, {fen: string, shapes?: import("../core/types.js").Shape[]}>} */
const PICTURES = {
  place: { fen: "T3T/5/5/5/T1G1T t 19 0", shapes: [{ move: "c1", tone: "good" }] },
  step: {
    fen: "T3T/5/5/1T3/2G1T t 19 0",
    shapes: ["a1", "b1", "a2", "c2", "a3", "b3", "c3"].map((to) => ({
      move: `b2${to}`,
      tone: "info",
    })),
  },
  jump: {
    fen: "T3T/5/TG3/4G/T3G t 17 0",
    shapes: [
      { move: "a3c3", tone: "bad" },
      { ring: "b3", tone: "bad" },
    ],
  },
  block: {
    fen: "TTTTG/GGGGG/GGGGG/G2G1/1G3 t 2 4",
    shapes: [{ zone: ["a5", "b5", "c5", "d5"], tone: "good" }],
  },
  ban: {
    fen: "TGGGT/GGGGG/GGGGG/GGG1G/TGT1G g 0 1",
    shapes: [
      { move: "e2d2", tone: "bad" },
      { cross: "d2", tone: "bad" },
    ],
  },
  reprieve: { fen: "TTTTG/GGGGG/GGG1G/G2G1/GG2G g 0 5", shapes: [{ move: "d2d3", tone: "good" }] },
};

/** @param {string} name */
const words = (name) => [
  h("h2", null, t(`learn-rules.${name}`)),
  h("p", null, t(`learn-rules.${name}.text`)),
];

/** @type {import("../core/router.js").Page} */
export function show(visit) {
  setPref("knows-rules", true);
  const sections = Object.entries(PICTURES).map(([name, { fen, shapes }]) =>
    h(
      "section",
      { class: "card rule", "data-rule": name, "data-fen": fen },
      diagram(fen, { shapes, label: t(`learn-rules.${name}.picture`) }),
      stack(words(name)),
    ),
  );
  const notes = ["values", "keys", "standard", "ban-both"].map((name) =>
    h("section", { class: "stack tight" }, words(name)),
  );
  showPage(
    visit,
    "",
    t("learn-rules.title"),
    h("p", { class: "lead" }, t("learn-rules.intro")),
    h("div", { class: "rules" }, sections),
    row(
      linkButton(t("setup.play"), "/", { kind: "primary", icon: "play" }),
      linkButton(t("lessons.title"), "/lessons", { icon: "cap" }),
    ),
    h("div", { class: "rules" }, notes),
  );
}
