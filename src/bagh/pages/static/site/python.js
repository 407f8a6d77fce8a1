// Download Python and start it, from the snapshot of its memory that `bagh site` made.
import { toggleInitialData } from "./initial-data.js";

const STALLED_MS = 30_000;
/** A late download that has failed is not tried again for this long. */
const RETRY_MS = 10_000;
const UNPACKED = "x-unpacked";

/** The downloads that are being put on the device. @type {unknown[]} */
export const storing = [];

export class DownloadError extends Error {}

/**
 * The contents of a gzip file, from this device or else from the site.
 * @param {string} url
 * @param {Cache | undefined} cache
 * @param {(bytes: number) => void} count
 */
async function download(url, cache, count) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALLED_MS);
  const watch = new TransformStream({
    transform(chunk, out) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED_MS);
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  try {
    const kept = await cache?.match(url);
    if (kept?.headers.has(UNPACKED)) return new Uint8Array(await kept.arrayBuffer());
    // These are too large for the browser's own cache to be of use, and it might hold a bad copy.
    const response = kept ?? (await fetch(url, { signal: stop.signal, cache: "no-store" }));
    const gunzip = new globalThis.DecompressionStream("gzip");
    const unpacked = response.body?.pipeThrough(watch).pipeThrough(gunzip);
    const contents = new Uint8Array(await new Response(unpacked).arrayBuffer());
    // It has passed gzip's checksum. It is kept unpacked, which spares later visits much of their
    // work. A full device is reported elsewhere.
    const headers = { [UNPACKED]: "yes" };
    storing.push(cache?.put(url, new Response(contents, { headers })).catch(() => {}));
    return contents;
  } catch (cause) {
    await cache?.delete(url);
    throw new DownloadError(url, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Uint8Array} joined A line of JSON with each file's name and size, and then the files.
 * @returns {[string, Uint8Array][]}
 */
function split(joined) {
  let end = joined.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(joined.subarray(0, end)));
  return sizes.map(([name, size]) => [name, joined.subarray(end, (end += size))]);
}

/**
 * Pyodide's loader would fetch the WebAssembly itself, uncompressed, and hang if it were refused.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} snapshot
 * @returns {Promise<never>} Rejects if it is refused.
 */
function standIn(module, snapshot) {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(module, imports);
      starting.catch(reject);
      const instance = await starting;
      const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
      toggleInitialData(snapshot, new Uint8Array(memory.buffer));
      return { module, instance };
    };
  });
}

/**
 * Pyodide, running.
 * @param {WebAssembly.Module} module
 * @param {Uint8Array} memory
 * @param {Map<string, Uint8Array>} files
 * @returns {Promise<any>}
 */
async function boot(module, memory, files) {
  const urls = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) =>
    URL.createObjectURL(
      new Blob([/** @type {any} */ (files.get(name))], { type: "text/javascript" }),
    ),
  );
  const [{ loadPyodide }, emscripten] = await Promise.all([import(urls[0]), import(urls[1])]);
  const options = {
    indexURL: "data:,/",
    stdLibURL: "data:,",
    lockFileContents: {
      info: JSON.parse(new TextDecoder().decode(files.get("info"))),
      packages: {},
    },
    createPyodideModule: emscripten.default,
    _loadSnapshot: memory,
  };
  const pyodide = await Promise.race([standIn(module, memory), loadPyodide(options)]);
  // Pyodide keeps its options for good, and with them it would keep this second copy of memory.
  structuredClone(memory.buffer, { transfer: [memory.buffer] });
  urls.forEach((url) => URL.revokeObjectURL(url));
  return pyodide;
}

export class Python {
  /** @type {any} */
  pyodide;
  /** @type {any} bagh/site/late_files.py */
  #late;
  /** When each late download last failed. @type {Map<string, number>} */
  #failed = new Map();
  #site;
  #home;
  #progress;

  /**
   * @param {import("./built.js").Site} site
   * @param {string} home
   * @param {() => (fraction: number) => void} progress Gives what hears of one wait.
   */
  constructor(site, home, progress) {
    this.#site = site;
    this.#home = home;
    this.#progress = progress;
  }

  /** Begin some downloads, and report on them as one. @param {string[]} names */
  #fetch(names) {
    const { python, cache } = this.#site;
    const total = names.reduce((sum, name) => sum + python[name].bytes, 0);
    const report = this.#progress();
    let done = 0;
    const count = (/** @type {number} */ bytes) => report((done += bytes) / total);
    // There are no caches on plain HTTP, or where the browser refuses storage.
    const opening = globalThis.caches?.open(`${this.#home} ${cache}`).catch(() => undefined);
    return names.map(async (name) => download(this.#home + python[name].url, await opening, count));
  }

  /** @param {Map<string, Uint8Array>} files */
  #place(files) {
    const { FS } = this.pyodide;
    for (const [path, contents] of files) {
      if (!path.startsWith("/")) continue;
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      FS.writeFile(path, contents, { canOwn: true });
    }
  }

  async start() {
    if (!globalThis.DecompressionStream) throw new Error("this browser cannot unpack gzip");
    const [wasm, memory, ...others] = this.#fetch(["wasm", "memory", "start", "index"]);
    const [module, snapshot, files] = await Promise.all([
      wasm.then((bytes) => WebAssembly.compile(bytes)),
      memory,
      Promise.all(others).then((all) => new Map(all.flatMap(split))),
    ]);
    this.pyodide = await boot(module, snapshot, files);
    this.#place(files);
    this.#late = this.pyodide.pyimport("bagh.site.late_files").LateFiles();
  }

  /**
   * Call a Python function. If it opens a file that has not come yet, fetch that and call again.
   * @param {any} work
   * @param {unknown[]} given Its arguments.
   * @param {() => unknown} [undo] Takes back what an abandoned call has done.
   */
  async call(work, given, undo) {
    const lately = [...this.#failed].filter(([, time]) => Date.now() - time < RETRY_MS);
    const outOfReach = lately.map(([name]) => name);
    for (;;) {
      const result = this.#late.attempt(outOfReach.join(" "), work, ...given);
      /** @type {string | undefined} */
      const name = this.#late.wanted;
      if (!name) return result;
      await undo?.();
      try {
        this.#place(new Map(split(await this.#fetch([name])[0])));
        this.#late.arrived(name);
      } catch {
        this.#failed.set(name, Date.now());
        outOfReach.push(name);
      }
    }
  }
}
