// A game with its variations, and the move that is on show.
import { countsOf } from "../board/points.js";
import { START } from "../core/line.js";

/** @typedef {{parent: number, move: string, comment?: string, before?: string, mark?: string}} FlatNode */

/**
 * A game as the API reads and writes it.
 * @typedef {object} Study
 * @property {string} rules
 * @property {string | null} start
 * @property {FlatNode[]} nodes
 * @property {Record<string, string>} [tags]
 * @property {string} [comment]
 * @property {import("../core/types.js").Outcome | null} [outcome]
 */

/**
 * @typedef {object} Node
 * @property {string} move As records write it; empty at the root.
 * @property {number} ply
 * @property {Node | null} parent
 * @property {Node[]} children The first is the main line.
 * @property {string} comment
 * @property {string} before
 * @property {string} mark
 */

/** @param {string} move */
export const plain = (move) => move.replace("x", "");

/** @type {(parent: Node | null, notes: Omit<FlatNode, "parent">) => Node} */
function addNode(parent, { move, comment = "", before = "", mark = "" }) {
  const node = {
    move,
    ply: parent ? parent.ply + 1 : 0,
    parent,
    children: [],
    comment,
    before,
    mark,
  };
  parent?.children.push(node);
  return node;
}

/** @param {Node} node */
export function endOf(node) {
  while (node.children.length) node = node.children[0];
  return node;
}

/**
 * The moves that lead to a node, itself included.
 * @param {Node} node
 */
function pathTo(node) {
  const path = [];
  for (let each = node; each.parent; each = each.parent) path.push(each);
  return path.reverse();
}

export class Tree {
  #outcome;
  /** The end of the main line, to which a recorded result belongs. */
  #ending;

  /**
   * @param {Study} study
   * @param {number} [cursor] A node's index or -1; the end of the main line by default.
   */
  constructor(study, cursor) {
    this.rules = study.rules;
    this.start = study.start ?? START;
    this.tags = study.tags ?? {};
    this.root = addNode(null, { move: "", comment: study.comment });
    const nodes = [this.root];
    for (const flat of study.nodes) nodes.push(addNode(nodes[flat.parent + 1], flat));
    this.#outcome = study.outcome ?? null;
    this.#ending = endOf(this.root);
    this.current = cursor === undefined ? this.#ending : nodes[cursor + 1];
  }

  /** How many plies the start is past the goats' first move, for numbering. */
  get offset() {
    return countsOf(this.start).turn === "tigers" ? 1 : 0;
  }

  get outcome() {
    return endOf(this.root) === this.#ending ? this.#outcome : null;
  }

  /** Whether it holds more than one bare line of moves. */
  get annotated() {
    const line = [this.root, ...pathTo(endOf(this.root))];
    return line.some(
      (node) => node.children.length > 1 || node.comment || node.before || node.mark,
    );
  }

  /** The move at which the current line leaves the one above it, if it does. */
  get branch() {
    return pathTo(this.current)
      .reverse()
      .find((node) => node.parent?.children[0] !== node);
  }

  /**
   * @param {Node} node
   * @returns {import("../core/types.js").Line}
   */
  line(node = this.current) {
    return {
      rules: this.rules,
      start: this.start,
      moves: pathTo(node).map(({ move }) => plain(move)),
    };
  }

  /** The whole line that the current move is in, with the game's result if it is the main line. */
  lineOnShow() {
    const end = endOf(this.current);
    return { ...this.line(end), outcome: end === this.#ending ? this.outcome : null };
  }

  /** @type {(node: Node) => boolean} */
  holds(node) {
    const path = pathTo(node);
    const attached = path.every((each) => each.parent?.children.includes(each));
    return attached && (path[0]?.parent ?? node) === this.root;
  }

  /** @param {string} move */
  play(move) {
    const known = this.current.children.find((child) => plain(child.move) === plain(move));
    this.current = known ?? addNode(this.current, { move });
  }

  /** Make the current line the main one. */
  promote() {
    for (const node of pathTo(this.current)) {
      const siblings = node.parent?.children ?? [];
      siblings.unshift(...siblings.splice(siblings.indexOf(node), 1));
    }
  }

  /** Remove the current move and all that follows it. */
  cut() {
    const { parent } = this.current;
    if (!parent) return;
    parent.children.splice(parent.children.indexOf(this.current), 1);
    this.current = parent;
  }

  /**
   * The same ply in the variation before or after this one.
   * @param {number} direction
   */
  sibling(direction) {
    const siblings = this.current.parent?.children ?? [];
    return siblings[siblings.indexOf(this.current) + direction] ?? this.current;
  }

  /** @returns {{study: Study, cursor: number}} */
  flatten() {
    const order = [this.root];
    /** @type {FlatNode[]} */
    const nodes = [];
    for (let index = 0; index < order.length; index++) {
      for (const child of order[index].children) {
        const { move, comment, before, mark } = child;
        const notes = comment || before || mark ? { comment, before, mark } : {};
        order.push(child);
        nodes.push({ parent: index - 1, move, ...notes });
      }
    }
    const { rules, start, tags, outcome } = this;
    const study = { rules, start, tags, outcome, comment: this.root.comment, nodes };
    return { study, cursor: order.indexOf(this.current) - 1 };
  }
}
