// The words on screen, in the reader's language. They come from src/bagh/locales/.
import { ApiError } from "./api.js";
import { pref, setPref } from "./prefs.js";

/**
 * A language's language.json.
 * @typedef {{name: string, plurals: Record<string, string>, numberingSystem: string,
 *   dates: Intl.DateTimeFormatOptions}} Language
 */

/** @type {Record<string, Language>} */
let index = {};
/** @type {Record<string, string>} */
let words = {};
let current = "en";
let numbers = new Intl.NumberFormat();

/** @param {string} name */
async function read(name) {
  const answer = await fetch(new URL(`../locales/${name}.json`, import.meta.url)).catch(() => null);
  if (!answer?.ok) throw new ApiError(0, {});
  return answer.json();
}

/** @param {string} name A language's code, or "auto" for the browser's. */
async function use(name) {
  const codes = [name, ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const code = codes.find((each) => Object.hasOwn(index, each)) ?? "en";
  words = await read(code);
  current = document.documentElement.lang = code;
  numbers = numberFormat({});
}

export async function loadWords() {
  index = await read("index");
  await use(pref("language", "auto"));
}

/** Each language under its own name, as the options of a `choice`. */
export function languageOptions() {
  return Object.entries(index).map(([code, { name }]) => ({
    value: code,
    label: name,
    lang: code,
  }));
}

/** The language in use. */
export function language() {
  return current;
}

/** If its words cannot be fetched, this rejects and nothing changes. @param {string} name */
export async function setLanguage(name) {
  await use(name);
  setPref("language", name);
}

/**
 * Browsers lack data for some languages, such as Nepali, so the digits are asked for by name.
 * @param {Intl.NumberFormatOptions} options
 */
export function numberFormat(options) {
  const { numberingSystem } = index[current];
  return new Intl.NumberFormat([current, "en"], { numberingSystem, ...options });
}

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return numberFormat({ style: "percent" }).format(share);
}

/** @param {string | Date} time */
export function date(time) {
  const { numberingSystem, dates } = index[current];
  return new Date(time).toLocaleDateString(current, {
    numberingSystem,
    dateStyle: dates.dateStyle,
  });
}

/** @param {string} time In ISO 8601. */
export function dateTime(time) {
  const { numberingSystem, dates } = index[current];
  return new Date(time).toLocaleString(current, { numberingSystem, ...dates });
}

/**
 * @param {string} key
 * @param {unknown} count
 * @returns {string | undefined}
 */
function template(key, count) {
  const plurals = Object.entries(index[current]?.plurals ?? {});
  const form = plurals.find(([, pattern]) => RegExp(`^(${pattern})$`).test(`${count}`))?.[0];
  return words[`${key}.${form}`] ?? words[`${key}.other`] ?? words[key];
}

/**
 * The words for a key, with each {name} filled in. `count` picks the plural form.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values = {}) {
  const text = template(key, values.count);
  if (text === undefined) console.error(`no ${current} words for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? number(value) : String(value ?? "");
  });
}

/**
 * The API counts plies, and players count moves, of which each is a turn for both sides. This is
 * the length of a game or of a forced win in moves, and the number of the move that holds a ply.
 * @param {number} plies
 */
export function movesIn(plies) {
  return Math.ceil(plies / 2);
}

/** With the language's own full stop. @param {string} text */
export function sentence(text) {
  return t("common.sentence", { text });
}

/** Such as "12 moves". @param {number} plies */
export function movesText(plies) {
  return t("moves.count", { count: movesIn(plies) });
}

/**
 * An error, from the server or not, in the reader's language.
 * @param {any} error
 */
export function errorText(error) {
  const details = { moves: movesIn(error?.details?.limit), ...error?.details };
  const key = `error.${error?.code}`;
  const known = template(key, details.count) !== undefined;
  const reason = known ? t(key, details) : t("error.unknown", { message: error?.message });
  if (details.line)
    return t(details.token ? "error.at-move" : "error.at-line", { ...details, reason });
  return details.ply ? t("error.at-ply", { move: movesIn(details.ply), reason }) : reason;
}
