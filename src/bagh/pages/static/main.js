// Start the app: load the words, then show the page for the address.
import { loadAbout } from "./core/about.js";
import { loadWords } from "./core/i18n.js";
import { guardFocus, guardSecondTaps } from "./core/input.js";
import { showFailure, startRouter } from "./core/router.js";
import { onSite, setPublicUrl } from "./core/urls.js";
import { applyTheme, installHeader } from "./ui/header.js";

/** Each page's script is fetched when the page is first opened. */
const PAGES = {
  "/": () => import("./screens/home.js"),
  "/play/:id": () => import("./screens/play.js"),
  "/analysis": () => import("./screens/analysis.js"),
  "/editor": () => import("./screens/editor.js"),
  "/games": () => import("./screens/games.js"),
  "/friend": () => import("./screens/friend.js"),
  "/m": () => import("./screens/message.js"),
  "/m/:code": () => import("./screens/message.js"),
  "/progress": () => import("./progress/page.js"),
  "/learn": () => import("./screens/learn.js"),
  "/rules": () => import("./screens/rules.js"),
  "/review": () => import("./coach/review.js"),
  "/puzzles": () => import("./coach/puzzles.js"),
  "/puzzles/:id": () => import("./coach/puzzles.js"),
  "/lessons": () => import("./coach/course.js"),
  "/lessons/:id": () => import("./coach/lesson.js"),
  "/online": () => import("./screens/friend.js"),
  "/online/:id": () => import("./screens/friend.js"),
  "/openings": () => import("./coach/openings.js"),
  "/teach": () => import("./teach/compose.js"),
  "/set": () => import("./teach/run.js"),
  "/worksheet": () => import("./teach/worksheet.js"),
  "/print-board": () => import("./teach/playing-board.js"),
};
const ONLINE_PAGES = {
  "/online": () => import("./online/lobby.js"),
  "/online/:id": () => import("./online/game.js"),
  "/tournaments": () => import("./tournament/list.js"),
  "/tournaments/:id": () => import("./tournament/room.js"),
  "/tournaments/:id/screen": () => import("./tournament/screen.js"),
  "/tournaments/:id/claim": () => import("./tournament/claim.js"),
};

async function start() {
  applyTheme();
  guardSecondTaps();
  guardFocus();
  const words = loadWords();
  const { hosted, public_url: publicUrl } = await loadAbout().finally(() => words);
  if (publicUrl) setPublicUrl(publicUrl);
  installHeader();
  if (onSite) (await import("./site/index.js")).start();
  startRouter({ ...PAGES, ...(hosted && ONLINE_PAGES) });
  if (hosted) (await import("./online/calls.js")).start();
}

start().catch((error) => showFailure(document.getElementById("main") ?? document.body, error));
