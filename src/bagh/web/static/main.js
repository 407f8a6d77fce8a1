// Start the app: load the words and the features, then show the page for the address.
import { loadAbout } from "./core/about.js";
import { ApiError } from "./core/api.js";
import { loadWords } from "./core/i18n.js";
import { showError } from "./core/notice.js";
import { addNav, addPage, showFailure, startRouter } from "./core/router.js";
import { installHeader } from "./ui/header.js";

/** @typedef {import("./core/router.js").Page} Page */

/** @type {Record<string, () => Promise<{show: Page}>>} */
const PAGES = {
  "/": () => import("./pages/home.js"),
  "/play/:id": () => import("./pages/play.js"),
  "/analysis": () => import("./pages/analysis.js"),
  "/editor": () => import("./pages/editor.js"),
  "/games": () => import("./pages/games.js"),
  "/rules": () => import("./pages/rules.js"),
  "/docs": () => import("./pages/api-docs.js"),
};

for (const [path, load] of Object.entries(PAGES)) {
  // A page's script fails to load when the server has stopped.
  const offline = () => Promise.reject(new ApiError(0, {}));
  addPage(path, (visit) => load().then((page) => page.show(visit), offline));
}
addNav({ href: "/", label: "nav.play", icon: "play", order: 10, also: ["/play/"] });
addNav({ href: "/analysis", label: "nav.analyse", icon: "search", order: 20, also: ["/editor"] });
addNav({ href: "/games", label: "nav.games", icon: "list", order: 60 });
addNav({ href: "/rules", label: "nav.rules", icon: "book", order: 70 });

async function start() {
  const words = loadWords();
  const { features } = await loadAbout().finally(() => words);
  const install = async (/** @type {string} */ name) =>
    (await import(`./${name}/index.js`)).install();
  await Promise.all(features.map((name) => install(name).catch(showError)));
  installHeader();
  startRouter();
}

start().catch((error) => showFailure(document.getElementById("main") ?? document.body, error));
