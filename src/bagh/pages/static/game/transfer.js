// Carry games and progress to another device in one file.
import { get, post } from "../core/api.js";
import { fill, h, reveal } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { fileButton, save } from "../ui/files.js";
import { card, note, row } from "../ui/layout.js";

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

  async function download() {
    const all = await get("/transfer");
    fill(status, all.damaged > 0 && t("transfer.damaged", { count: all.damaged }));
    const file = new Blob([JSON.stringify(all)], { type: "application/json" });
    save(file, "bagh-games-and-progress.json");
  }

  /** @param {File} file */
  async function merge(file) {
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
    reveal(status);
  }

  const saving = button(t("transfer.save"), download, { icon: "download" });
  const controls = row(saving, fileButton(t("transfer.merge"), merge));
  const section = card(t("transfer.title"), note(t("transfer.text")), controls, status);
  section.classList.add("transfer");
  return section;
}
