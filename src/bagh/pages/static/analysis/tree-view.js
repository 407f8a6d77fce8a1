// The moves of a tree as running text, with variations and comments set in.
import { fill, h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { outcomeTitle } from "../core/words.js";
import { moveBox, revealCurrent } from "../ui/movelist.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./tree.js").Tree} Tree */

/** @param {string} text */
const comment = (text) => (text ? h("span", { class: "comment" }, text) : null);

export class TreeView {
  element = moveBox();
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  #onSelect;

  /** @param {(node: Node) => void} onSelect */
  constructor(onSelect) {
    this.#onSelect = onSelect;
    this.element.classList.add("tree");
  }

  /** @param {Tree} tree */
  show(tree) {
    this.#buttons.clear();
    const { Title, Goats, Tigers, Date: date } = tree.tags;
    const players = (Goats || Tigers) && `${Goats ?? "?"} – ${Tigers ?? "?"}`;
    const heading = [Title, players, date].filter(Boolean).join(" · ");
    fill(
      this.element,
      heading && h("p", { class: "tags" }, heading),
      comment(tree.root.comment),
      this.#line(tree.root.children, tree.offset),
      tree.outcome && h("strong", { class: "result" }, outcomeTitle(tree.outcome)),
      !tree.root.children.length && h("p", { class: "muted empty" }, t("analysis.empty")),
    );
    this.mark(tree.current);
  }

  /** @param {Node} current */
  mark(current) {
    const old = this.element.querySelector("[aria-current]");
    const hadFocus = Boolean(this.element.querySelector(":focus"));
    old?.removeAttribute("aria-current");
    old?.setAttribute("tabindex", "-1");
    const button = this.#buttons.get(current);
    button?.setAttribute("aria-current", "true");
    button?.setAttribute("tabindex", "0");
    if (hadFocus) (button ?? this.element).focus({ preventScroll: true });
    revealCurrent(this.element);
  }

  /**
   * @param {Node[]} choices
   * @param {number} offset
   * @returns {DocumentFragment}
   */
  #line(choices, offset) {
    const line = new DocumentFragment();
    let interrupted = true;
    for (; choices.length; choices = choices[0].children) {
      const [node, ...others] = choices;
      const index = node.ply - 1 + offset;
      const count =
        (index % 2 === 0 || interrupted) &&
        number(Math.floor(index / 2) + 1) + (index % 2 ? "…" : ".");
      const button = h(
        "button",
        { type: "button", class: "move", tabindex: -1, onclick: () => this.#onSelect(node) },
        count && h("span", { class: "count" }, count, " "),
        node.move + node.mark.replace(/^\$/, " $"),
      );
      this.#buttons.set(node, button);
      const variations = others.map((other) =>
        h("div", { class: "variation" }, this.#line([other], offset)),
      );
      line.append(
        ...[comment(node.before), button, comment(node.comment), ...variations].filter(
          (part) => part !== null,
        ),
      );
      interrupted = others.length > 0 || node.comment !== "";
    }
    return line;
  }
}
