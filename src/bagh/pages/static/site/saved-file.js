// Keep the app's SQLite file, which Python has in memory, in the browser's storage.
//
// The file is stored in numbered chunks, beside a `revision` that every save changes. A save is one
// transaction, and goes ahead only from the revision that this tab last saw. So a killed browser
// leaves a whole file, and two tabs never write over each other.
import { result, Store } from "./store.js";

export const PATH = "/games.sqlite";
const CHUNK = 16_384;

export class SavedFile {
  #store;
  #files;
  #app;
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {string | undefined} */
  #revision;
  #changes = "";
  /** False until the storage has been read. If it never can be, the file lasts for this visit. */
  isKept = false;

  /**
   * @param {string} name
   * @param {any} files Python's file system.
   * @param {{close: () => void, open: () => Promise<unknown>}} app What uses the file.
   */
  constructor(name, files, app) {
    this.#store = new Store(name);
    this.#files = files;
    this.#app = app;
  }

  async open() {
    // Asked twice, since a connection that fails is dropped and the next one may work.
    this.isKept = await this.#load()
      .catch(() => this.#load())
      .then(
        () => true,
        () => false,
      );
    await this.restore();
  }

  /** @returns {Promise<boolean>} Whether another tab has saved. */
  #load() {
    return this.#store.use("readonly", async (items) => {
      const revision = await result(items.get("revision"));
      if (revision === this.#revision) return false;
      this.#chunks = await result(items.getAll(IDBKeyRange.bound(0, Infinity)));
      this.#revision = revision;
      return true;
    });
  }

  /** Take up what other tabs have saved. If storage fails just now, `save` will say so. */
  async refresh() {
    if (this.isKept && (await this.#load().catch(() => false))) await this.restore();
  }

  /** Go back to the file as it is stored. */
  async restore() {
    this.#app.close();
    const file = this.#files.open(PATH, "w");
    for (const chunk of this.#chunks) this.#files.write(file, chunk, 0, chunk.length);
    this.#files.close(file);
    // Opening may create or migrate tables. That alone is not worth a save, which could fail.
    await this.#app.open();
    this.#changes = this.#countOfChanges();
  }

  /** SQLite counts the transactions that change a file in bytes 24 to 27. */
  #countOfChanges() {
    const [file, count] = [this.#files.open(PATH, "r"), new Uint8Array(4)];
    this.#files.read(file, count, 0, 4, 24);
    this.#files.close(file);
    return count.join();
  }

  get hasChanged() {
    return this.#countOfChanges() !== this.#changes;
  }

  /**
   * It rejects if the storage is full or refuses.
   * @returns {Promise<boolean>} False, with nothing saved, if another tab saved first.
   */
  async save() {
    /** @type {Uint8Array<ArrayBuffer>} */
    const whole = this.#files.readFile(PATH);
    const chunks = Array.from({ length: Math.ceil(whole.length / CHUNK) }, (_, number) =>
      whole.slice(number * CHUNK, (number + 1) * CHUNK),
    );
    const revision = crypto.getRandomValues(new Uint32Array(2)).join();
    /** @param {IDBObjectStore} items */
    const write = async (items) => {
      if ((await result(items.get("revision"))) !== this.#revision) return false;
      for (const [number, chunk] of chunks.entries()) {
        const before = /** @type {BufferSource | undefined} */ (this.#chunks[number]);
        if (!before || indexedDB.cmp(chunk, before)) items.put(chunk, number);
      }
      items.delete(IDBKeyRange.bound(chunks.length, Infinity));
      items.put(revision, "revision");
      return true;
    };
    if (this.isKept && !(await this.#store.use("readwrite", write))) return false;
    [this.#chunks, this.#revision, this.#changes] = [chunks, revision, this.#countOfChanges()];
    return true;
  }
}
