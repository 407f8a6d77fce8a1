// Build elements. A string child is always text, never markup.
import { assetUrl, pageUrl } from "./urls.js";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {Record<string, any> | null} Attributes */

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(4));
  const kept = leaves.filter((child) => child != null && child !== false);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Text that has not changed is left alone, or a screen reader would lose its place.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
    } else if (typeof value === "boolean" && !/^(aria|data)-/.test(name)) {
      element.toggleAttribute(name, value);
    } else if (name === "href" && String(value).startsWith("/")) {
      element.setAttribute(name, pageUrl(value));
    } else if (value != null) {
      element.setAttribute(name, String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * An HTML element. Attributes that begin with `on` are listeners, and an `href` may be a path.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function s(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Load a style sheet, once.
 * @param {string} file Under static/.
 */
export async function addStyles(file) {
  const href = assetUrl(file);
  if (!sheets.has(href)) {
    const loading = new Promise((done) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    sheets.set(href, loading);
  }
  await sheets.get(href);
}

/**
 * Scroll as little as will show these parts of a side panel, clear of the board that is pinned
 * above them on a phone. If they do not all fit, the topmost shows.
 * @param {...(Element | null | undefined | false)} elements
 */
export function reveal(...elements) {
  const boxes = elements.flatMap((element) => (element ? [...element.getClientRects()] : []));
  const board = document.querySelector(".game-layout > .board-frame")?.getBoundingClientRect();
  const below = board && boxes.every((box) => box.left < board.right && box.top >= board.top);
  if (!boxes.length) return;
  const gap = 6;
  const most = Math.min(...boxes.map((box) => box.top)) - (below ? board.height : 0) - gap;
  const needed = Math.max(...boxes.map((box) => box.bottom)) + gap - innerHeight;
  scrollBy(0, Math.min(most, Math.max(0, needed)));
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

/** Whether the person has asked for less motion. */
export function lessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
