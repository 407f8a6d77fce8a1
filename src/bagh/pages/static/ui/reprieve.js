// After a reprieve: the person takes the tigers and tries any defence against the forced block.
import { Board } from "../board/board.js";
import { post } from "../core/api.js";
import { h, lessMotion, pause } from "../core/dom.js";
import { movesIn, t } from "../core/i18n.js";
import { explainRefusal, showError } from "../core/notice.js";
import { button, enable } from "./controls.js";
import { openDialog } from "./dialog.js";
import { note, pairs } from "./layout.js";

/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {{steps: Snapshot[], plies: number, rules: string}} Stage */

/** @param {Snapshot} reprieved */
export async function openReprieve(reprieved) {
  /** @type {Stage[]} */
  const stages = [];
  let busy = false;
  const status = h("p", { class: "notice", role: "status" }, t("common.loading"));
  const board = new Board({
    onMove: (move) => advance(move).catch(showError),
    onRefused: (move) =>
      explainRefusal({ rules: stages[0].rules, start: current().fen, moves: [] }, move),
  });
  const back = button(t("play.take-back"), () => rewind(stages.length - 1), { icon: "undo" });
  const again = button(t("reprieve.again"), () => rewind(1), { icon: "repeat" });
  const current = () => stages.at(-1)?.steps.at(-1) ?? reprieved;

  function draw() {
    const { plies } = stages[stages.length - 1];
    board.show(current(), { movable: plies > 0 });
    status.textContent = t(plies ? "reprieve.left" : "reprieve.done", { count: movesIn(plies) });
    for (const control of [back, again]) enable(control, stages.length > 1);
  }

  /** @param {number} length */
  function rewind(length) {
    if (busy) return;
    stages.length = length;
    board.show(current(), { quiet: true });
    draw();
  }

  /** @param {string | null} move */
  async function advance(move) {
    busy = true;
    try {
      /** @type {Stage} */
      const stage = await post("/reprieve", { position: current().fen, move });
      board.show(stage.steps[0]);
      await pause(lessMotion() ? 0 : 500);
      stages.push(stage);
      draw();
    } finally {
      busy = false;
    }
  }

  board.show(reprieved, { quiet: true });
  const controls = pairs(back, again);
  const intro = note(t("reprieve.intro"));
  openDialog(t("reprieve.title"), intro, board.element, status, controls).classList.add(
    "with-board",
  );
  await advance(null);
}
