// What the server said about itself when the page loaded.
import { get } from "./api.js";

export const about = {
  version: "",
  hosted: false,
  rules: "traditional",
  levels: /** @type {string[]} */ ([]),
  formats: /** @type {string[]} */ ([]),
  body_bytes: 0,
  start: /** @type {import("./types.js").Scene} */ ({ fen: "" }),
  rescued: /** @type {string | null} */ (null),
  play_server: /** @type {string | null} */ (null),
};

/** @returns {Promise<typeof about>} */
export async function loadAbout() {
  return Object.assign(about, await get("/app"));
}
