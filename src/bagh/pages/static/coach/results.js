// Puzzles' results wait in the browser's storage until the server has them, so that neither a
// dropped network nor a reload loses one. Sending a result twice does no harm.
import { ApiError } from "../core/api.js";
import { pref, setPref } from "../core/prefs.js";
import { ask } from "./talk.js";

/** @typedef {{rating: number, solved: number, total: number, mistakes: number, later: number}} Standing */
/** @typedef {{id: string, solved: boolean}} Result */

/** @returns {Result[]} */
const unsent = () => [pref("unsent-results", [])].flat().filter(({ id }) => id);
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** @param {unknown} error Will the server refuse this result however often it is sent? */
const isFinal = (error) => error instanceof ApiError && [404, 422].includes(error.status);

async function sendInOrder() {
  /** @type {Standing | null} */
  let standing = null;
  for (let [result] = unsent(); result; [result] = unsent()) {
    const { id, solved } = result;
    try {
      standing = await ask(`/puzzles/${id}/result`, { solved });
    } catch (error) {
      if (!isFinal(error)) return null;
    }
    const others = unsent().filter((each) => each.id !== id || each.solved !== solved);
    setPref("unsent-results", others);
  }
  return standing;
}

/** @returns {Promise<Standing | null>} The new standing, if results were waiting and all went. */
export function sendResults() {
  const sent = sending.then(sendInOrder);
  sending = sent;
  return sent;
}

/** @param {Result} result */
export function keepResult(result) {
  setPref("unsent-results", [...unsent(), result]);
  return sendResults();
}

export function forgetResults() {
  setPref("unsent-results", []);
}

addEventListener("online", sendResults);
