// Find the tables' packs: on this device, or else on the site. bagh/site/packs.py reads them.
//
// A look-up in Python cannot wait for a promise. So packs are stored as Blobs, which a worker can
// read at once, and one that is not there is fetched with a request that blocks the worker.
import { probeStorage, result, Store } from "./store.js";

/** The packs that were fetched for play are kept up to this size. The oldest go first. */
export const BUDGET = 50_000_000;
const PACKS_IN_A_FOLDER = 500;
const BLOCKING_MS = 5000;
const PATIENCE_MS = 20_000;
/** Once the line is down: how often it is tried, and how long a request waits for such a try. */
const [RETRY_MS, RETRY_WAIT_MS] = [10_000, 300];

/**
 * Some packs, stored as one.
 * @typedef {object} Bundle
 * @property {string} key
 * @property {string} tables The name of the tables that they are from.
 * @property {"recent" | "sliding" | "placement"} kind
 * @property {[number, number][]} sizes Each pack's number and size.
 * @property {Blob} blob
 */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/**
 * Do some work on each item, a few at a time.
 * @template T
 * @param {T[]} items
 * @param {number} width
 * @param {(item: T) => Promise<unknown>} work
 */
export async function inParallel(items, width, work) {
  const remaining = items.values();
  const lane = async () => {
    for (const item of remaining) await work(item);
  };
  await Promise.all(Array.from({ length: width }, lane));
}

export class Packs {
  /** @type {Map<string, Bundle>} */
  bundles = new Map();
  /** @type {Map<number, {bundle: Bundle, start: number, end: number}>} */
  #places = new Map();
  /** Fetched, and not yet stored. @type {Map<number, Bytes>} */
  #fresh = new Map();
  /** Those that the site lacks or has damaged, as found during this request. */
  #refused = new Set();
  /** While the line is down, a pack with which to try it. @type {number | null} */
  #missed = null;
  /** @type {Promise<unknown> | null} */
  #retrying = null;
  /** False where the browser stores no Blobs. The packs then stay in this tab's memory. */
  #stores;
  /** Python's check. No pack is fetched or read before it is set. @type {(pack: number, bytes: Bytes) => boolean} */
  isSound = () => false;
  #home;
  #store;
  #onReachable;

  /**
   * @param {import("./built.js").Site["tables"]} tables
   * @param {string} home
   * @param {() => void} onReachable
   */
  constructor(tables, home, onReachable) {
    this.tables = tables;
    this.#home = home;
    this.#onReachable = onReachable;
    this.#store = new Store(`${home} tables`);
    this.#stores = probeStorage(home).then((trouble) => !trouble);
    setInterval(() => this.retry(), RETRY_MS);
  }

  /** Find what is stored, by this tab or another, and drop what is from other tables. */
  async survey() {
    if (!(await this.#stores)) return;
    /** @type {Bundle[]} */
    const stored = await this.#store.use("readonly", (all) => result(all.getAll())).catch(() => []);
    await this.drop((bundle) => bundle.tables !== this.tables.name, stored);
  }

  /** @param {Bundle} bundle */
  #note(bundle) {
    this.bundles.set(bundle.key, bundle);
    let end = 0;
    for (const [pack, size] of bundle.sizes) {
      this.#places.set(pack, { bundle, start: end, end: (end += size) });
    }
  }

  /** @param {(bundle: Bundle) => boolean} unwanted */
  async drop(unwanted, all = [...this.bundles.values()]) {
    const keys = all.filter(unwanted).map(({ key }) => key);
    this.bundles.clear();
    this.#places.clear();
    for (const bundle of all) if (!keys.includes(bundle.key)) this.#note(bundle);
    if (!keys.length) return;
    await this.#store
      .use("readwrite", (items) => keys.forEach((key) => items.delete(key)))
      .catch(() => {});
  }

  /**
   * It rejects if the storage is full or refuses.
   * @param {string} key
   * @param {Bundle["kind"]} kind
   * @param {[number, Bytes][]} packs
   */
  async store(key, kind, packs) {
    /** @type {Bundle["sizes"]} */
    const sizes = packs.map(([pack, bytes]) => [pack, bytes.length]);
    const blob = new Blob(packs.map(([, bytes]) => bytes));
    const bundle = { key, tables: this.tables.name, kind, sizes, blob };
    if (!(await this.#stores)) return this.#note(bundle);
    await this.#store.use("readwrite", (items) => items.put(bundle, key));
    // The Blob that comes back is on the disk, where ours is in memory.
    const stored = await this.#store.use("readonly", (items) => result(items.get(key)));
    if (stored) this.#note(stored);
  }

  /** Store the packs that were fetched for play, within the budget. */
  async storeFresh() {
    const packs = [...this.#fresh];
    this.#refused.clear();
    if (!packs.length) return;
    await this.store(`recent ${Date.now()} ${packs[0][0]}`, "recent", packs).catch(() => {});
    for (const [pack] of packs) this.#fresh.delete(pack);
    const recent = [...this.bundles.values()].filter(({ kind }) => kind === "recent");
    let left = BUDGET;
    const over = recent.reverse().filter(({ blob }) => (left -= blob.size) < 0);
    await this.drop((bundle) => over.includes(bundle));
  }

  /** @param {number} pack */
  #url(pack) {
    const folder = Math.floor(pack / PACKS_IN_A_FOLDER);
    return `${this.#home}tables/${this.tables.name}/${folder}/${pack}.bin`;
  }

  /** @param {number} pack */
  onDevice(pack) {
    const place = this.#places.get(pack);
    if (!place || this.#fresh.has(pack)) return this.#fresh.get(pack);
    try {
      const reader = new /** @type {any} */ (globalThis).FileReaderSync();
      const part = place.bundle.blob.slice(place.start, place.end);
      const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (reader.readAsArrayBuffer(part)));
      if (this.isSound(pack, bytes)) return bytes;
      this.drop((bundle) => bundle === place.bundle);
    } catch {
      this.#places.delete(pack); // Another tab has removed it.
    }
  }

  /** A sound pack, at once, or undefined. @param {number} pack */
  read(pack) {
    const found = this.onDevice(pack);
    if (found || pack >= this.tables.packs || this.#refused.has(pack)) return found;
    // A bad copy may come from a cache on the way, so the second try goes round it.
    for (const query of this.#missed === null ? ["", `?${Date.now()}`] : []) {
      const request = new XMLHttpRequest();
      request.open("GET", this.#url(pack) + query, false);
      Object.assign(request, { responseType: "arraybuffer", timeout: BLOCKING_MS });
      try {
        request.send();
      } catch {
        this.#missed = pack;
        return;
      }
      const bytes = new Uint8Array(/** @type {ArrayBuffer} */ (request.response));
      if (this.isSound(pack, bytes)) return this.#fresh.set(pack, bytes).get(pack);
    }
    this.#refused.add(pack);
  }

  /**
   * A sound pack from the site, or undefined. It rejects if the line is down.
   * @param {number} pack
   */
  async fetch(pack) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(this.#url(pack), { signal, cache: "no-store" });
    const bytes = new Uint8Array(await response.arrayBuffer());
    return this.isSound(pack, bytes) ? bytes : undefined;
  }

  /** @param {number} pack */
  async #fetchForPlay(pack) {
    const bytes = await this.fetch(pack);
    if (bytes) this.#fresh.set(pack, bytes);
  }

  /**
   * Fetch several packs at once, which `read` would fetch one after another.
   * @param {number[]} packs
   * @param {(fraction: number) => void} report
   */
  async prefetch(packs, report) {
    const has = (/** @type {number} */ pack) => this.#places.has(pack) || this.#fresh.has(pack);
    const wanted = packs.filter((pack) => pack < this.tables.packs && !has(pack));
    let done = 0;
    await inParallel(wanted, 12, async (pack) => {
      if (this.#missed !== null) return;
      await this.#fetchForPlay(pack).catch(() => (this.#missed = pack));
      report(++done / wanted.length);
    });
  }

  /** If the line is down, try it again, but wait only briefly to hear. */
  async retry() {
    if (this.#missed === null || this.#retrying) return;
    this.#retrying = this.#fetchForPlay(this.#missed)
      .then(() => {
        this.#missed = null;
        this.#onReachable();
      })
      .catch(() => {})
      .finally(() => (this.#retrying = null));
    await Promise.race([this.#retrying, new Promise((done) => setTimeout(done, RETRY_WAIT_MS))]);
  }
}
