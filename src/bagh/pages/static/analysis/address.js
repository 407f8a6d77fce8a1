// The address holds the line that is on show. The history entry holds its variations and comments.
import { about } from "../core/about.js";
import { post } from "../core/api.js";
import { analysisHref, readLine } from "../core/line.js";
import { navigate, setAddress } from "../core/router.js";
import { currentAddress } from "../core/urls.js";
import { endOf, Tree } from "./tree.js";

const VERSION = 1;
/** Browsers refuse more than a few changes of address a second. */
const GAP_MS = 150;

/** @param {Tree} tree */
export function hrefOf(tree) {
  return analysisHref(tree.line(endOf(tree.current)), tree.current.ply);
}

/** @param {Tree} tree */
function stateOf(tree) {
  return { version: VERSION, ...tree.flatten() };
}

/** @param {Tree} tree */
export function openTree(tree) {
  return navigate(hrefOf(tree), { state: stateOf(tree) });
}

export async function treeFromAddress() {
  if (history.state?.version === VERSION)
    return new Tree(history.state.study, history.state.cursor);
  const { query } = currentAddress();
  /** @type {{rules: string, start: string, notation: string[]}} */
  const { rules, start, notation } = await post("/line", readLine(query, about.rules));
  const nodes = notation.map((move, index) => ({ parent: index - 1, move }));
  const ply = Number.parseInt(query.get("ply") ?? "");
  return new Tree({ rules, start, nodes }, ply >= 0 && ply <= nodes.length ? ply - 1 : undefined);
}

export class Address {
  #timer = 0;
  #written = -Infinity;
  /** @type {(() => void) | null} */
  #due = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const forget = () => (this.#due = null);
    signal.addEventListener("abort", forget);
    addEventListener("popstate", forget, { signal });
    // A click may lead away, and the entry that it leaves must be up to date.
    addEventListener("click", () => this.#flush(), { signal, capture: true });
  }

  /**
   * A change that Back undoes.
   * @param {Tree} tree
   * @param {() => void} change
   */
  push(tree, change) {
    this.#flush();
    change();
    setAddress(hrefOf(tree), { state: stateOf(tree) });
  }

  /**
   * A step through the game, or typing.
   * @param {Tree} tree
   */
  replace(tree) {
    this.#due = () => setAddress(hrefOf(tree), { replace: true, state: stateOf(tree) });
    clearTimeout(this.#timer);
    if (performance.now() - this.#written > GAP_MS) this.#flush();
    else this.#timer = setTimeout(() => this.#flush(), GAP_MS);
  }

  #flush() {
    if (!this.#due) return;
    this.#due();
    this.#due = null;
    this.#written = performance.now();
  }
}
