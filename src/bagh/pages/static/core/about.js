// What the server said about itself when the page loaded.
import { get } from "./api.js";

/**
 * @typedef {object} RuleSet
 * @property {string} name
 * @property {string} base The named rule set that it is, or that it changes.
 * @property {Record<string, string | number | boolean>} options
 * @property {string[]} house The options in which it differs from its base.
 */

export const about = {
  version: "",
  hosted: false,
  rules: "traditional",
  rule_sets: /** @type {RuleSet[]} */ ([]),
  levels: /** @type {string[]} */ ([]),
  formats: /** @type {string[]} */ ([]),
  body_bytes: 0,
  start: /** @type {import("./types.js").Scene} */ ({ fen: "" }),
  rescued: /** @type {string | null} */ (null),
  public_url: /** @type {string | null} */ (null),
  play_server: /** @type {string | null} */ (null),
};

/** @param {string} name As the API writes it. */
export function ruleSet(name) {
  return about.rule_sets.find((each) => each.name === name);
}

/** @returns {Promise<typeof about>} */
export async function loadAbout() {
  return Object.assign(about, await get("/app"));
}
