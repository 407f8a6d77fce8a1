// One IndexedDB store, with promises. Unlike the newer kinds of storage, it works on plain HTTP.

const VERSION = 1;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  /** @type {IDBDatabase | null} */
  #connection = null;
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  async #connect() {
    const request = indexedDB.open(this.#name, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore("items");
    const connection = await result(request);
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = null;
    };
    return connection;
  }

  /**
   * Do some work as one transaction. It resolves when that is on the disk.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(items: IDBObjectStore) => T | Promise<T>} work It may wait only for `result`s.
   * @returns {Promise<T>}
   */
  async use(mode, work) {
    try {
      this.#connection ??= await this.#connect();
      const transaction = this.#connection.transaction("items", mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const working = (async () => work(transaction.objectStore("items")))();
      working.catch(() => transaction.error ?? transaction.abort());
      return (await Promise.all([working, ended]))[0];
    } catch (error) {
      // Phones drop the connections of pages that sleep, so the next use makes a new one.
      this.#connection?.close();
      this.#connection = null;
      throw error;
    }
  }
}

/**
 * What keeps this browser from storing the site's data for good, if anything does.
 * @param {string} home
 * @returns {Promise<"refused" | "private" | null>}
 */
export async function probeStorage(home) {
  const store = new Store(`${home} probe`);
  /** @param {unknown} value A device that is full says so when something is to be saved. */
  const takes = (value) =>
    store
      .use("readwrite", (items) => result(items.put(value, "probe")))
      .then(
        () => true,
        (error) => error?.name === "QuotaExceededError",
      );
  if (await takes(new Blob(["probe"]))) return null;
  // WebKit's private windows keep their storage in memory, and have no place for a Blob.
  return (await takes("probe")) ? "private" : "refused";
}
