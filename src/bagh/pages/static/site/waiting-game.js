// Remember Python's last word on which game waits, so that the first page need not wait for Python.
import { pref, setPref } from "../core/prefs.js";
import { HOME, site } from "./built.js";

/** @typedef {import("./early-games.js").Reply} Reply */

const NAME = `waiting at ${HOME}`;

/** @returns {{path?: string, version?: string, reply?: Reply}} */
const kept = () => pref(NAME, {});

/** @param {string} path @param {Reply} reply */
export function remember(path, reply) {
  if (!path.startsWith("/games?waiting=")) return;
  setPref(NAME, reply.status === 200 ? { path, version: site.cache, reply } : {});
}

/** @param {string} path */
export function remembered(path) {
  const last = kept();
  return last.path === path && last.version === site.cache ? last.reply : undefined;
}

/** The games may have changed, so the answer is not given again. */
export const outdate = () => setPref(NAME, { path: kept().path });

/** What to ask, if the answer is out of date. */
export const outdatedPath = () => (kept().reply ? undefined : kept().path);
