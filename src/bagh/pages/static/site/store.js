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
