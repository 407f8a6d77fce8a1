// Line icons on a grid of 24, and the pieces as small pictures.
import { ART } from "../board/diagram.js";
import { h, s } from "../core/dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** @type {Record<string, string>} */
const PATHS = {
  play: "M7 4.5v15l12.5-7.5z",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5l5 5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  book: "M12 7q-4-3-9-2v13q5-1 9 2q4-3 9-2V5q-5-1-9 2v13",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M8 4L4 9l4 5M4 9h11a5.5 5.5 0 0 1 0 11h-5",
  flag: "M5 21V4q4-2 7 0t7 0v10q-4 2-7 0t-7 0",
  draw: "M4 6l2.5-2v8M17 4L7 20M15 14q1-2 3.5-1.5q2.5 1.5-.5 4.5l-3 3h5.5",
  repeat: "M20 13a8 8 0 1 1-2-6.5L20 9M20 4v5h-5",
  first: "M6 6v12M18 6l-7 6 7 6",
  previous: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  puzzle: "M4 8h4.5a2.7 2.7 0 1 1 3 0H16v4.5a2.7 2.7 0 1 1 0 3V20H4z",
  cap: "M2 9l10-5 10 5-10 5zM6 11.5V17q6 4 12 0v-5.5M22 9v6",
  users:
    "M5.5 8a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15q3.5 1.5 3.5 5",
  link: "M9 15l6-6M11 6l1.5-1.5a5 5 0 0 1 7 7L18 13M13 18l-1.5 1.5a5 5 0 0 1-7-7L6 11",
  check: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  chart: "M4 4v16h16M8 15l4-6 3 4 5-7",
  clock: `${RING}M12 7v5l3 2`,
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0a3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  up: "M12 19V5M6 11l6-6 6 6",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return s("svg", attributes, s("path", { d: PATHS[name] ?? RING }));
}

/** @param {import("../core/types.js").Side} side */
export function pieceIcon(side) {
  return h("img", { class: "piece-icon", src: ART[side], alt: "", draggable: "false" });
}
