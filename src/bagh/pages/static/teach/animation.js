// A game as an animated picture, to save or to hand to a chat app.
import { fill, h } from "../core/dom.js";
import { errorText, movesIn, t } from "../core/i18n.js";
import { lineOf } from "../core/line.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { save } from "../ui/files.js";
import { teach } from "./set.js";

/** @param {import("../ui/export.js").EndedLine} line */
export async function openAnimation(line) {
  const content = h("div", { class: "stack tight", role: "status" }, t("animation.drawing"));
  const dialog = openDialog(t("animation.title"), content);
  // An online game may also end with no result.
  const outcome =
    line.outcome?.winner || line.outcome?.reason === "agreement" ? line.outcome : null;
  let answer;
  try {
    answer = await teach("/animation", { ...lineOf(line), outcome });
  } catch (error) {
    return fill(content, h("p", { class: "problem" }, errorText(error)));
  }
  if (!dialog.open) return;
  const bytes = Uint8Array.from(atob(answer.gif), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], "bagh-chal.gif", { type: "image/gif" });
  const src = URL.createObjectURL(file);
  dialog.addEventListener("close", () => URL.revokeObjectURL(src));
  // Closing the phone's list of apps without choosing one is no error.
  const share = () =>
    navigator.share({ files: [file] }).catch((error) => {
      if (error.name !== "AbortError") throw error;
    });
  // eslint-disable-next-line no-restricted-properties -- A browser without it only downloads.
  const shareable = navigator.canShare?.({ files: [file] });
  const cut = answer.plies < line.moves.length;
  fill(
    content,
    h("img", { class: "animation", src, alt: t("animation.title") }),
    cut && h("p", { class: "small" }, t("animation.end-only", { moves: movesIn(answer.plies) })),
    h(
      "div",
      { class: "row coach-controls" },
      button(t("export.download"), () => save(file, file.name), {
        icon: "download",
        kind: "primary",
      }),
      shareable && button(t("animation.share"), share, { icon: "upload" }),
    ),
  );
}
