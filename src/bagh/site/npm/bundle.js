// Join the pages' modules into one script, the worker's into another, and the first page's style
// sheets and pictures into one sheet. On a slow line, each file that is spared saves a round trip.
//
//     node bundle.js FOLDER SHEET
//
// It reads FOLDER/static, and writes FOLDER/bundled.
import { readFileSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const [folder, sheet] = process.argv.slice(2);
const top = realpathSync(join(folder, "static"));

const pages = {
  name: "pages",
  setup({ onLoad, onResolve }) {
    // These pages need a server.
    onResolve({ filter: /^\.\/(online|tournament)/ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
    // A module finds other files from where it lay before it was joined.
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const place = JSON.stringify(relative(top, path).replaceAll("\\", "/"));
      const source = readFileSync(path, "utf-8");
      return { contents: source.replaceAll("import.meta.url", `new URL(${place}, $&)`) };
    });
  },
};

const options = {
  absWorkingDir: top,
  outdir: join(folder, "bundled"),
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["safari16.4", "chrome108", "firefox114"],
  loader: { ".svg": "dataurl" },
  logLevel: "error",
};
await Promise.all([
  build({ ...options, entryPoints: { main: "site/entry.js" }, plugins: [pages] }),
  build({ ...options, entryPoints: { "site/worker": "site/worker.js", sheet } }),
]);
