// What the printed pages share: diagrams in black and white, and the bar above the preview.
import { centre, piecesOf, POINTS } from "../board/points.js";
import { h, s } from "../core/dom.js";
import { language, languageOptions, setLanguage, t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { render } from "../core/router.js";
import { button, choice, linkButton } from "../ui/controls.js";
import { note } from "../ui/layout.js";

/** The board's straight lines, from end to end. */
const LINES = "a1a5 b1b5 c1c5 d1d5 e1e5 a1e1 a2e2 a3e3 a4e4 a5e5 a1e5 a5e1 a3c5 c5e3 e3c1 c1a3";
/** The outline of each head, and then its features. */
const FACES = {
  tigers: [
    "M-21-6l-1-17 14 6h16l14-6-1 17q3 13-7 21l-8 7h-12l-8-7q-10-8-7-21z",
    "M0-16v8M-7-15l2 6M7-15l-2 6M-21 3l8 2M21 3l-8 2M-12-3l6 2M12-3l-6 2M-3 8l3 3 3-3zM-6 16l6-4 6 4",
  ],
  goats: [
    "M-9-11h18l12 8-10 1-5 17-6 8-6-8-5-17-10-1z",
    "M-5-11q-2-13-12-10M5-11q2-13 12-10M-5-2v1M5-2v1M-2 11h4",
  ],
};

/**
 * A black disc for a tiger and a white one for a goat, so that a poor photocopy still reads.
 * @param {import("../core/types.js").Side} side
 * @param {{x: number, y: number}} place
 */
export function inkPiece(side, { x, y }) {
  const [head, features] = FACES[side];
  return s(
    "g",
    { transform: `translate(${x} ${y}) scale(1.15)`, "stroke-width": 2.4, "data-side": side },
    s("circle", { r: 33, fill: side === "tigers" ? "#000" : "#fff" }),
    s("path", { d: head, fill: "#fff" }),
    s("path", { d: features, fill: "none" }),
  );
}

/**
 * @param {string} viewBox
 * @param {string} label
 * @param {...import("../core/dom.js").Child} parts
 */
export function inkPicture(viewBox, label, ...parts) {
  const pen = { stroke: "#000", "stroke-linecap": "round", "stroke-linejoin": "round" };
  return s("svg", { class: "ink", viewBox, role: "img", "aria-label": label, ...pen }, ...parts);
}

/**
 * @param {string} fen
 * @param {string} label
 */
export function inkDiagram(fen, label) {
  const lines = LINES.split(" ").map((line) => {
    const [from, to] = [centre(line.slice(0, 2)), centre(line.slice(2))];
    return `M${from.x} ${from.y}L${to.x} ${to.y}`;
  });
  const dots = POINTS.map(centre).map(({ x, y }) => s("circle", { cx: x, cy: y, r: 6 }));
  const names = [..."abcde"].flatMap((file, n) => {
    const { x, y } = centre(`${file}${n + 1}`);
    return [s("text", { x, y: 589 }, file), s("text", { x: 20, y: y + 9 }, n + 1)];
  });
  return inkPicture(
    "0 36 564 564",
    label,
    s("path", { d: lines.join(""), "stroke-width": 2.6 }),
    dots,
    s("g", { stroke: "none", "text-anchor": "middle", class: "ink-names" }, names),
    [...piecesOf(fen)].map(([point, side]) => inkPiece(side, centre(point))),
  );
}

/**
 * Sheets as they will print, under a bar that does not print.
 * @param {HTMLElement[]} sheets
 * @param {...import("../core/dom.js").Child} controls
 */
export function paperPage(sheets, ...controls) {
  const translate = (/** @type {string} */ code) => setLanguage(code).then(render, showError);
  const bar = h(
    "div",
    { class: "paper-bar screen-only" },
    choice(t("settings.language"), languageOptions(), language(), translate),
    ...controls,
    button(t("paper.print"), () => print(), { icon: "download", kind: "primary" }),
    linkButton(t("teach.title"), "/teach", { kind: "quiet" }),
    note(t("paper.sizes")),
  );
  return h("div", { class: "paper" }, bar, sheets);
}

/** @param {...import("../core/dom.js").Child} content One printed page. */
export const sheet = (...content) => h("section", { class: "sheet" }, ...content);
