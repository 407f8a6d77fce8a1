// Take a game away: as a record in any notation, as a link, or as a picture.
import { ART, diagram } from "../board/diagram.js";
import { SIZE } from "../board/points.js";
import { about } from "../core/about.js";
import { h, s } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { shareUrl } from "../core/urls.js";
import { button, enable, field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { copy, linkToCopy, save } from "./files.js";
import { pairs, row, stack } from "./layout.js";

/**
 * @typedef {import("../core/types.js").Line & {
 *   outcome?: import("../core/types.js").Outcome | null,
 * }} EndedLine
 */

const PNG_PIXELS = 1200;
/** @type {Record<string, string>} */
const SUFFIXES = { pgn: "pgn", fen: "fen", obx: "obx" };

/** Whether a notation holds one position, and not a game. @param {string} format */
export const isPositionFormat = (format) => format.endsWith("fen");

/**
 * The diagram with its artwork inside it, so that the file stands alone.
 * @param {string} fen
 */
async function svgFile(fen) {
  const picture = diagram(fen, { label: fen });
  const symbols = await Promise.all(
    Object.entries(ART).map(async ([id, href]) => {
      const text = await (await fetch(href)).text();
      const art = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
      for (const image of picture.querySelectorAll(`image[href="${href}"]`)) {
        const box = Object.fromEntries(
          [...image.attributes].map(({ name, value }) => [name, value]),
        );
        image.replaceWith(s("use", { ...box, href: `#${id}` }));
      }
      return s("symbol", { id, viewBox: art.getAttribute("viewBox") }, [...art.children]);
    }),
  );
  picture.prepend(s("title", null, fen), s("defs", null, symbols));
  for (const side of ["width", "height"]) picture.setAttribute(side, String(SIZE));
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

/**
 * @param {string} fen
 * @returns {Promise<Blob>}
 */
async function pngFile(fen) {
  const image = h("img", { src: URL.createObjectURL(await svgFile(fen)) });
  await image.decode();
  const canvas = h("canvas", { width: PNG_PIXELS, height: PNG_PIXELS });
  canvas.getContext("2d")?.drawImage(image, 0, 0, PNG_PIXELS, PNG_PIXELS);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob((blob) => blob && done(blob)));
}

/**
 * @param {object} game
 * @param {(format: string) => Promise<{text: string}>} game.write
 * @param {EndedLine} game.line
 * @param {string} game.fen The position of the picture.
 * @param {string} game.href The game on the analysis board.
 * @param {boolean} [game.annotated] Whether it has comments or variations, which no link holds.
 */
export async function openExport({ write, line, fen, href, annotated }) {
  const options = about.formats.map((value) => h("option", { value }, t(`format.${value}`)));
  const format = h("select", { onchange: draw }, options);
  const text = h("textarea", { readonly: true, rows: 4, "aria-label": t("export.record") });
  const status = h("p", { class: "small", role: "status" });
  const download = () => {
    const name = `bagh-chal.${SUFFIXES[format.value] ?? "txt"}`;
    save(new Blob([text.value], { type: "text/plain" }), name);
  };
  /** @type {(type: string, draw: typeof pngFile) => HTMLElement} */
  const picture = (type, draw) =>
    button(t(`export.${type}`), async () => save(await draw(fen), `bagh-chal.${type}`), {
      icon: "download",
    });
  const animate = async () => (await import("../teach/animation.js")).openAnimation(line);
  const actions = [
    button(t("export.download"), download, { icon: "download", kind: "primary" }),
    button(t("common.copy"), () => copy(text, status)),
  ];

  async function draw() {
    const wanted = format.value;
    for (const action of actions) enable(action, false);
    const written = await write(wanted).catch((error) => ({ text: "", error }));
    if (wanted !== format.value) return;
    text.value = written.text;
    status.textContent = "error" in written ? errorText(written.error) : "";
    for (const action of actions) enable(action, written.text);
  }

  openDialog(
    t("export.title"),
    field(t("export.format"), format),
    stack(text, row(actions, status)),
    annotated && h("p", { class: "small notice" }, t("export.link-loses")),
    linkToCopy(shareUrl(href), t("export.link")),
    pairs(picture("svg", svgFile), picture("png", pngFile)),
    line.moves.length > 0 && button(t("animation.title"), animate, { icon: "play" }),
  );
  await draw();
}
