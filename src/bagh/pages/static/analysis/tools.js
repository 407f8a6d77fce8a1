// The analysis board's tools: editor, import, export, rules, and playing on.
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { navigate } from "../core/router.js";
import { button, tool } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { isPositionFormat, openExport } from "../ui/export.js";
import { gameSetup } from "../ui/game-setup.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { hrefOf, openTree } from "./address.js";
import { openImport } from "./import.js";
import { endOf, Tree } from "./tree.js";

/**
 * A result that the moves do not show, such as a resignation, stands under any rules.
 * @param {Tree} tree
 * @param {string} rules
 */
async function outcomeUnder(tree, rules) {
  const line = tree.line(endOf(tree.root));
  const before = await post("/position", line);
  const after = await post("/position", { ...line, rules });
  return after.outcome ?? (before.outcome ? null : tree.outcome);
}

/** @param {Tree} tree */
function changeRules(tree) {
  let { rules } = tree;
  const problem = h("p", { role: "alert", class: "problem" });
  async function apply() {
    const { study, cursor } = tree.flatten();
    try {
      const changed = { ...study, rules, outcome: await outcomeUnder(tree, rules) };
      await post("/records/write", { study: changed }); // This checks every variation.
      await openTree(new Tree(changed, cursor));
    } catch (error) {
      problem.textContent = t("analysis.rules-refused", { reason: errorText(error) });
    }
  }
  const picker = rulesPicker(rules, (name) => (rules = name));
  openDialog(
    t("analysis.rules"),
    picker,
    problem,
    button(t("common.ok"), apply, { kind: "primary" }),
  );
}

/** @typedef {import("../core/types.js").Snapshot} Snapshot */
/** @typedef {(tree: Tree, state: Snapshot) => unknown} Tool */

/** @type {(tree: Tree, state: Snapshot) => string} */
const positionQuery = ({ rules }, { fen }) => lineQuery({ rules, start: fen, moves: [] });

/** @type {Tool} */
function exportTree(tree, { fen }) {
  /** @param {string} format */
  function write(format) {
    const position = { rules: tree.rules, start: fen };
    const study = isPositionFormat(format) ? position : tree.flatten().study;
    return post("/records/write", { format, study });
  }
  const line = tree.lineOnShow();
  return openExport({ write, line, fen, href: hrefOf(tree), annotated: tree.annotated });
}

/** @type {(line: () => import("../core/types.js").Line, side: string) => unknown} */
export const playOn = (line, side) =>
  openDialog(t("analysis.play-title"), gameSetup(line, { side }));

/** @type {[label: string, icon: string, use: Tool][]} */
const TOOLS = [
  ["analysis.edit", "edit", (tree, state) => navigate(`/editor?${positionQuery(tree, state)}`)],
  ["import.title", "upload", (tree) => openImport(tree.rules)],
  ["export.title", "download", exportTree],
  ["nav.rules", "book", changeRules],
  ["analysis.play", "play", (tree, state) => playOn(() => tree.line(), state.turn)],
  [
    "teach.add-position",
    "puzzle",
    (tree, state) => navigate(`/teach?${positionQuery(tree, state)}&add`),
  ],
];

/** @param {() => [Tree, Snapshot]} now */
export function tools(now) {
  const buttons = TOOLS.map(([label, icon, use]) => tool(t(label), icon, () => use(...now())));
  return { element: h("div", { class: "card flush toolbar tools" }, buttons), playOn: buttons[4] };
}
