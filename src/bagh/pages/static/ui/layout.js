// The blocks that plain pages are made of.
import { fill, h } from "../core/dom.js";

/** @typedef {import("../core/dom.js").Child} Child */

/**
 * Show a page of blocks under a heading, which is also the tab's title.
 * @param {import("../core/router.js").Visit} visit
 * @param {string} kind Its classes, such as "narrow".
 * @param {string} title
 * @param {...Child} blocks
 */
export function showPage({ root, setTitle }, kind, title, ...blocks) {
  setTitle(title);
  fill(root, h("div", { class: `page stack ${kind}` }, h("h1", null, title), ...blocks));
}

/** @type {(title: string, ...blocks: Child[]) => HTMLElement} */
export const card = (title, ...blocks) =>
  h("section", { class: "card stack tight" }, h("h2", null, title), ...blocks);

/** Controls that share a line, two by two. @param {...Child} controls */
export const pairs = (...controls) => h("div", { class: "pairs" }, ...controls);

/** @param {...Child} controls */
export const row = (...controls) => h("div", { class: "row" }, ...controls);

/** @param {...Child} blocks */
export const stack = (...blocks) => h("div", { class: "stack tight" }, ...blocks);

/** Small print. @param {...Child} words */
export const note = (...words) => h("p", { class: "muted small" }, ...words);
