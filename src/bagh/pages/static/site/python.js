// Download Python and start it, from the snapshot of its memory that `bagh site` made.
import { toggleInitialData } from "./initial-data.js";

const STALLED_MS = 30_000;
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

/** A line of JSON with each file's name and size, and then the files. @param {Uint8Array} joined */
function split(joined) {
  let end = joined.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(joined.subarray(0, end)));
  return new Map(sizes.map(([name, size]) => [name, joined.subarray(end, (end += size))]));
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
 * @param {import("./backend.js").Site} site
 * @param {string} home
 * @param {(fraction: number) => void} report
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython({ python, cache: cacheName }, home, report) {
  if (!globalThis.DecompressionStream) throw new Error("this browser cannot unpack gzip");
  // There are no caches on plain HTTP, or where the browser refuses storage.
  const cache = await globalThis.caches?.open(`${home} ${cacheName}`).catch(() => undefined);
  const total = Object.values(python).reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  /** @param {string} name */
  const get = (name) =>
    download(home + python[name].url, cache, (bytes) => report((done += bytes) / total));
  const [module, memory, files] = await Promise.all([
    get("wasm").then((bytes) => WebAssembly.compile(bytes)),
    get("memory"),
    get("files").then(split),
  ]);

  const urls = ["pyodide.mjs", "pyodide.asm.mjs", "python_stdlib.zip"].map((name) =>
    URL.createObjectURL(
      new Blob([/** @type {any} */ (files.get(name))], { type: "text/javascript" }),
    ),
  );
  const [{ loadPyodide }, emscripten] = await Promise.all([import(urls[0]), import(urls[1])]);
  const options = {
    indexURL: "data:,/",
    stdLibURL: urls[2],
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
  for (const [path, contents] of files) {
    if (!path.startsWith("/")) continue;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, contents);
  }
  return pyodide;
}
