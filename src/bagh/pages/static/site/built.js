// What `bagh site` wrote into the page.

/**
 * @typedef {object} Site
 * @property {object} about The answer to GET /app, so that the board need not wait for Python.
 * @property {string} cache The name of this version's cache of files.
 * @property {number} files How many files that cache has when it is whole.
 * @property {Record<string, {url: string, bytes: number}>} python
 * @property {string[]} replies The names of the recordings of first moves.
 * @property {{name: string, packs: number, sliding: number, bytes: number}} tables
 */
/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "{}");

/** The site's address. All that it stores is named after this, since one host may have several. */
export const HOME = new URL(".", location.href).href;
