// Start Python under Node, import the app, and save Python's memory. A phone that starts from
// this snapshot skips those imports, which would take it many seconds.
//
//     node snapshot.js FOLDER
//
// It reads the files that FOLDER/sources.json names, and writes FOLDER/memory and FOLDER/modules.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import process from "node:process";
import { loadPyodide } from "pyodide";
import { DATA_BYTES, toggleInitialData } from "./initial-data.js";

// Node would quote the line that threw, and Pyodide is all one line.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

/** What Python has freed would be downloaded too. Zeros take no room in gzip. */
function clearFreeMemory(module) {
  const end = module._sbrk(0);
  const taken = [];
  for (let size = 1 << 16; size >= 16; size /= 2) {
    do {
      taken.push(module._malloc(size));
      module.HEAPU8.fill(0, taken.at(-1), taken.at(-1) + size);
    } while (taken.at(-1) + size < end);
  }
  for (const address of taken) module._free(address);
  const stack = [module._emscripten_stack_get_end(), module._emscripten_stack_get_current()];
  module.HEAPU8.fill(0, stack[0] + 8, stack[1]); // The first two words guard against overflow.
}

const [folder] = process.argv.slice(2);
let initial;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const result = await instantiate(...given);
  const memory = result.instance?.exports.memory;
  if (memory) initial = new Uint8Array(memory.buffer.slice(0, DATA_BYTES));
  return result;
};

// Nothing of this machine or this Node may stay in Python's memory.
process.env.TZ = "UTC";
for (const name of ["promising", "Suspending", "Suspender"]) delete WebAssembly[name];

// The snapshot's options are private to Pyodide, which is one reason why its version is pinned.
// Without docstrings, and without the columns that tracebacks mark, it is smaller.
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", LANG: "C.UTF-8" };
const pyodide = await loadPyodide({ _makeSnapshot: true, _sysExecutable: "/python", env });

// Where WebAssembly has garbage collection, Python calls C functions through a trampoline that is
// made at start-up, and memory keeps its address. A browser may have none there, and on iOS it
// crashes. With no address, Python calls through JavaScript, which works everywhere.
const { HEAP32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET } = pyodide._module;
const trampoline = (__PyRuntime + HEAP32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
if (!Number.isInteger(trampoline)) throw new Error("this Pyodide keeps its trampoline elsewhere");
HEAP32[trampoline] = 0;

for (const name of JSON.parse(readFileSync(join(folder, "sources.json"), "utf-8"))) {
  pyodide.FS.mkdirTree(posix.dirname(`/app/${name}`));
  pyodide.FS.writeFile(`/app/${name}`, new Uint8Array(readFileSync(join(folder, name))));
}
const modules = pyodide.runPython(`
import json, sys
sys.path.insert(0, "/app")
sys.dont_write_bytecode = True
from bagh.site.warm_up import warm_up
warm_up()
json.dumps([getattr(module, "__file__", None) for module in list(sys.modules.values())])
`);
writeFileSync(join(folder, "modules.json"), modules);
clearFreeMemory(pyodide._module);
const snapshot = pyodide.makeMemorySnapshot();
toggleInitialData(snapshot, initial);
writeFileSync(join(folder, "memory"), snapshot);
