// A game at a glance, in bands: who wins, and on request captures, room and the risk of each move.
import { h, s } from "../core/dom.js";
import { number, t } from "../core/i18n.js";

/** @typedef {import("./talk.js").ReviewedMove} ReviewedMove */
/** @typedef {import("../core/types.js").Value} Value */
/** @typedef {{name: string, labels: string[], paths: SVGElement[], marks: HTMLElement[]}} Band */

/** Heights in the band of values. Each band is 100 high, and 1 wide for each ply. */
const LEVELS = { goats: 17, tigers: 83, neither: 50 };

/** @param {Value | null} value */
const levelOf = (value) => LEVELS[value === "goats" || value === "tigers" ? value : "neither"];

/**
 * A line of steps, with a gap wherever there is no height.
 * @param {(number | null)[]} heights At the start, and after each ply.
 */
function steps(heights) {
  const parts = heights.map((y, ply) => {
    if (y === null) return "";
    return `${heights[ply - 1] == null ? `M${ply} ${y}` : `V${y}`}h1`;
  });
  return s("path", { class: "steps-line", d: parts.join("") });
}

/**
 * A column for each ply, from a base to its height.
 * @param {string} kind
 * @param {number} base
 * @param {(number | null)[]} heights
 */
function columns(kind, base, heights, gap = 0) {
  const parts = heights.map((y, ply) =>
    y === null ? "" : `M${ply + gap} ${base}V${y}h${1 - 2 * gap}V${base}z`,
  );
  return s("path", { class: kind, d: parts.join("") });
}

/**
 * Words on a band. They are not in its picture, which is stretched to fit.
 * @param {string} kind
 * @param {string} text
 * @param {number} across From 0 to 1.
 * @param {number} height
 */
function mark(kind, text, across, height) {
  const element = h("span", { class: kind }, text);
  element.style.setProperty("left", `${100 * across}%`);
  element.style.setProperty("top", `${height}%`);
  return element;
}

/** @type {(review: import("./talk.js").Review, neither: string) => Band} */
function valueBand({ value, moves }, neither) {
  const values = [value, ...moves.map(({ after }) => after)];
  const areas = ["goats", "tigers"].map((side) => {
    const heights = values.map((each) => (each === side ? levelOf(each) : null));
    return columns(`area ${side}`, LEVELS.neither, heights);
  });
  const marks = moves.flatMap(({ ply, after, note }) => {
    const across = (ply + 0.5) / values.length;
    return note ? mark(`graph-mark ${note.grade}`, note.mark, across, levelOf(after)) : [];
  });
  const labels = [t("side.goats"), t(`review.level.${neither}`), t("side.tigers")];
  const line = steps(values.map((each) => each && levelOf(each)));
  return { name: "value", labels, paths: [...areas, line], marks };
}

/** @type {(review: import("./talk.js").Review) => Band | null} */
function countBand({ forced_captures: first, moves }) {
  const counts = [first, ...moves.map((move) => move.forced_captures)];
  const known = counts.flatMap((count) => count ?? []);
  if (!known.length) return null;
  // As in the band above, what is good for the tigers is lower down.
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const heights = counts.map((count) => {
    if (count === null) return null;
    return most === least ? 50 : 25 + (50 * (count - least)) / (most - least);
  });
  let labelled = -1;
  const marks = counts.flatMap((count, ply) => {
    const across = (ply + 0.5) / counts.length;
    if (count === null || count === counts[ply - 1] || across - labelled < 0.04) return [];
    labelled = across;
    return mark("graph-number", number(count), across, heights[ply] ?? 0);
  });
  return { name: "count", labels: [t("review.count")], paths: [steps(heights)], marks };
}

/** @type {(review: import("./talk.js").Review) => Band | null} */
function roomBand({ moves }) {
  const rooms = [null, ...moves.map(({ room }) => room)];
  if (rooms.every((room) => room === null)) return null;
  const most = Math.max(1, ...rooms.map(Number));
  const heights = rooms.map((room) => (room === null ? null : 100 - (85 * room) / most));
  const paths = [columns("area goats", 100, heights), steps(heights)];
  return { name: "room", labels: [t("review.room")], paths, marks: [] };
}

/**
 * For each ply, a bar as tall as the share of moves that would have lost value.
 * @type {(review: import("./talk.js").Review) => Band}
 */
function riskBand({ moves }) {
  const paths = ["goats", "tigers"].map((mover) => {
    const heights = moves.map(({ side, safe, choices }) =>
      side === mover && safe !== null ? 10 + (90 * safe) / choices : null,
    );
    return columns(mover, 100, [null, ...heights], 0.1);
  });
  return { name: "risk", labels: [t("review.narrow")], paths, marks: [] };
}

export class Graph {
  #slider;
  #plot;
  #columns;

  /**
   * @param {import("./talk.js").Review} review
   * @param {(ply: number, settled: boolean) => unknown} onSelect Not settled during a drag.
   */
  constructor(review, onSelect) {
    const { moves } = review;
    this.#columns = moves.length + 1;
    // A real slider lies unseen over the picture, and brings its mouse, touch and keyboard.
    this.#slider = h("input", {
      type: "range",
      min: 0,
      max: moves.length,
      "aria-label": t("review.graph"),
      oninput: () => onSelect(this.#slider.valueAsNumber, false),
      onchange: () => onSelect(this.#slider.valueAsNumber, true),
    });
    const values = [review.value, ...moves.map(({ after }) => after)];
    const neither = values.find((value) => value && levelOf(value) === LEVELS.neither) ?? "neither";
    const bands = [
      valueBand(review, neither),
      countBand(review),
      roomBand(review),
      riskBand(review),
    ].flatMap((band) => band ?? []);
    const box = { viewBox: `0 0 ${this.#columns} 100`, preserveAspectRatio: "none" };
    const pictures = bands.map(({ name, paths, marks }) =>
      h(
        "div",
        { class: "band", "data-band": name, "aria-hidden": true },
        s("svg", box, paths),
        marks,
      ),
    );
    const labels = bands.map(({ name, labels: texts }) =>
      h(
        "div",
        { class: "band", "data-band": name },
        texts.map((text) => h("span", null, text)),
      ),
    );
    this.#plot = h("div", { class: "graph-plot" }, this.#slider, pictures);
    this.#plot.style.setProperty("--half-column", this.#across(0));
    const legend = bands.map(({ name }) => t(`review.legend.${name}`)).join(" ");
    /** @type {HTMLElement} */
    this.element = h(
      "figure",
      { class: "graph" },
      h("div", { class: "graph-labels", "aria-hidden": true }, labels),
      this.#plot,
      h(
        "figcaption",
        { class: "muted" },
        h(
          "details",
          { ontoggle: () => this.element.classList.toggle("whole") },
          h("summary", null, t("review.legend")),
          legend,
        ),
      ),
    );
  }

  /** @param {number} ply */
  #across(ply) {
    return `${(100 * (ply + 0.5)) / this.#columns}%`;
  }

  /**
   * @param {number} ply
   * @param {string} spoken What a screen reader says of it.
   */
  show(ply, spoken) {
    this.#slider.value = String(ply);
    this.#slider.setAttribute("aria-valuetext", spoken);
    this.#plot.style.setProperty("--cursor", this.#across(ply));
  }
}
