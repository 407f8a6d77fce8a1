// Carry games and progress to another device in one file.
import { get, post } from "../core/api.js";
import { fill, h, reveal } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { save } from "../ui/files.js";

const COUNTED = [
  ...["games_added", "games_continued", "games_deleted", "games_known"],
  ...["puzzles", "mistakes", "lesson_steps"],
];

/** @param {Record<string, number>} merged */
function mergedText(merged) {
  const counted = COUNTED.filter((name) => merged[name] > 0);
  const parts = counted.map((name) => t(`transfer.${name}`, { number: merged[name] }));
  return [t("transfer.merged"), ...parts].join(" ");
}

/** @param {() => Promise<unknown>} onMerged */
export function transferCard(onMerged) {
  const status = h("div", { class: "small", role: "status" });
  const picker = h("input", { type: "file", hidden: true, onchange: merge });

  async function download() {
    const all = await get("/transfer");
    fill(status, all.damaged > 0 && t("transfer.damaged", { count: all.damaged }));
    const file = new Blob([JSON.stringify(all)], { type: "application/json" });
    save(file, "bagh-games-and-progress.json");
  }

  async function merge() {
    const file = picker.files?.[0];
    if (!file) return;
    fill(status, t("common.loading"));
    try {
      const merged = await post("/transfer", file);
      await onMerged();
      const count = merged.mistakes_left_out;
      const leftOut = count > 0 && h("p", null, t("transfer.left-out", { count }));
      fill(status, h("p", null, mergedText(merged)), leftOut);
    } catch (error) {
      fill(status, h("p", { class: "problem" }, errorText(error)));
    }
    picker.value = "";
    reveal(status);
  }

  return h(
    "section",
    { class: "card stack tight transfer" },
    h("h2", null, t("transfer.title")),
    h("p", { class: "muted small" }, t("transfer.text")),
    h(
      "div",
      { class: "row" },
      button(t("transfer.save"), download, { icon: "download" }),
      button(t("transfer.merge"), () => picker.click(), { icon: "upload" }),
      picker,
    ),
    status,
  );
}
