// The analysis board's tools: editor, import, export, rules, and playing on.
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { navigate } from "../core/router.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { isPositionFormat, openExport } from "../ui/export.js";
import { gameSetup } from "../ui/game-setup.js";
import { rulesPicker } from "../ui/rules-picker.js";
import { hrefOf, openTree } from "./address.js";
import { openImport } from "./import.js";
import { endOf, Tree } from "./tree.js";

/** @param {Tree} tree */
function changeRules(tree) {
  let { rules } = tree;
  const problem = h("p", { role: "alert", class: "problem" });
  async function apply() {
    const { study, cursor } = tree.flatten();
    const changed = { ...study, rules, outcome: null };
    try {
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

/** @param {() => {tree: Tree, state: import("../core/types.js").Snapshot}} now */
export function tools(now) {
  const actions = {
    edit() {
      const { tree, state } = now();
      return navigate(`/editor?${lineQuery({ rules: tree.rules, start: state.fen, moves: [] })}`);
    },
    upload: () => openImport(now().tree.rules),
    download() {
      const { tree, state } = now();
      /** @param {string} format */
      function write(format) {
        const { study } = tree.flatten();
        const position = { rules: tree.rules, start: state.fen };
        return post("/records/write", {
          format,
          study: isPositionFormat(format) ? position : study,
        });
      }
      const line = tree.line(endOf(tree.current));
      return openExport({
        write,
        line,
        fen: state.fen,
        href: hrefOf(tree),
        annotated: tree.annotated,
      });
    },
    book: () => changeRules(now().tree),
    play() {
      const { tree, state } = now();
      openDialog(
        t("analysis.play-title"),
        gameSetup(() => tree.line(), { side: state.turn }),
      );
    },
    puzzle() {
      const { tree, state } = now();
      return navigate(
        `/teach?${lineQuery({ rules: tree.rules, start: state.fen, moves: [] })}&add`,
      );
    },
  };
  const labels = {
    edit: t("analysis.edit"),
    upload: t("import.title"),
    download: t("export.title"),
    book: t("nav.rules"),
    play: t("analysis.play"),
    puzzle: t("teach.add-position"),
  };
  const names = /** @type {(keyof typeof actions)[]} */ (Object.keys(actions));
  const buttons = names.map((icon) => button(labels[icon], actions[icon], { icon, kind: "quiet" }));
  return { element: h("div", { class: "card flush toolbar tools" }, buttons), playOn: buttons[4] };
}
