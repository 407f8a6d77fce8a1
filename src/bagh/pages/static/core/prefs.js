// Preferences, kept in localStorage. Those of a newer version are neither read nor overwritten.
const KEY = "bagh.prefs";
const VERSION = 1;

/** @type {Record<string, unknown>} For this visit, in case nothing can be stored. */
const unsaved = {};

/** @returns {{version: number, values: Record<string, unknown>}} */
function stored() {
  try {
    const { version, values } = JSON.parse(localStorage.getItem(KEY) ?? "");
    if (version >= VERSION) return { version, values: version === VERSION ? { ...values } : {} };
  } catch {
    // Nothing is stored yet, or storage is switched off.
  }
  return { version: VERSION, values: {} };
}

/** Whether a newer release stored the preferences. */
export function prefsAreNewer() {
  return stored().version > VERSION;
}

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function pref(name, fallback) {
  const value = unsaved[name] ?? stored().values[name];
  const fits = value != null && (fallback == null || typeof value === typeof fallback);
  return fits ? /** @type {T} */ (value) : fallback;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function setPref(name, value) {
  const { version, values } = stored();
  unsaved[name] = value;
  if (version !== VERSION) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version, values: { ...values, [name]: value } }));
    delete unsaved[name];
  } catch {
    // It holds for this visit.
  }
}
