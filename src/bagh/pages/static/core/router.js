// Show the page that the address names, without reloading.
import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { errorText, t } from "./i18n.js";
import { clearToast } from "./notice.js";
import { assetUrl, currentAddress, pagePath, pageUrl } from "./urls.js";

/**
 * @typedef {object} Visit
 * @property {Record<string, string>} params
 * @property {URLSearchParams} query
 * @property {HTMLElement} root
 * @property {AbortSignal} signal Aborts when the person leaves the page.
 * @property {(title: string) => void} setTitle
 * @property {(handler: () => void) => void} onHistory Takes over Back and Forward within the path.
 */
/** @typedef {(visit: Visit) => any} Page */
/** @typedef {Record<string, () => Promise<{show: Page}>>} Pages By path, such as "/play/:id". */

/** @type {Pages} */
let pages = {};
let leaving = new AbortController();
/** @type {{path: string, handler: () => void} | null} */
let inPage = null;

/** @param {string} path */
async function findPage(path) {
  for (const [pattern, load] of Object.entries(pages)) {
    const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (!found) continue;
    // A page's script fails to load when the server has stopped.
    const { show } = await load().catch(() => Promise.reject(new ApiError(0, {})));
    return { show, params: { ...found.groups } };
  }
  throw new ApiError(404, { code: "not-found" });
}

/**
 * Change the address and leave the page as it is.
 * @param {string} path
 * @param {{replace?: boolean, state?: unknown}} [options]
 */
export function setAddress(path, { replace = false, state = null } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", pageUrl(path));
}

/**
 * @param {string} path
 * @param {{replace?: boolean, state?: unknown}} [options]
 */
export async function navigate(path, options) {
  if (!options?.replace) history.replaceState({ ...history.state, scrollY }, "");
  setAddress(path, options);
  scrollTo(0, 0);
  document.getElementById("main")?.focus({ preventScroll: true });
  await render();
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
export function showFailure(root, error) {
  if (!(error instanceof ApiError)) console.error(error);
  const card = h(
    "div",
    { class: "page narrow stack failure" },
    h("img", { src: assetUrl("art/goat.svg"), alt: "", width: 96, height: 96 }),
    h("h1", null, t("page.failed")),
    h("p", null, errorText(error)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button", onclick: () => location.reload() }, t("common.retry")),
      h("a", { class: "button primary", href: "/" }, t("page.home")),
    ),
  );
  fill(root, card);
}

/** Draw the page for the address anew. */
export async function render() {
  leaving.abort();
  leaving = new AbortController();
  inPage = null;
  const { signal } = leaving;
  const { path, query } = currentAddress();
  const root = h("div", { "aria-busy": true, "data-waiting": t("common.loading") });
  /** @param {string} title */
  const setTitle = (title) => {
    if (!signal.aborted) document.title = [title, t("app.name")].filter(Boolean).join(" · ");
  };
  setTitle("");
  document.getElementById("main")?.replaceChildren(root);
  dispatchEvent(new Event("bagh:page"));
  try {
    const { show, params } = await findPage(path);
    if (signal.aborted) return;
    await show({
      params,
      query,
      root,
      signal,
      setTitle,
      onHistory: (handler) => {
        if (!signal.aborted) inPage = { path, handler };
      },
    });
  } catch (error) {
    if (!signal.aborted) showFailure(root, error);
  }
  root.removeAttribute("aria-busy");
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link?.href || modified || event.defaultPrevented) return;
  const path = link.target || link.hasAttribute("download") ? null : pagePath(new URL(link.href));
  if (!path) return;
  event.preventDefault();
  clearToast();
  navigate(path, { replace: path === currentAddress().address });
}

/** A page comes back empty and fills later, so the browser cannot restore its scrolling. */
async function followHistory() {
  clearToast();
  if (inPage?.path === currentAddress().path) return inPage.handler();
  const top = history.state?.scrollY;
  await render();
  if (top === history.state?.scrollY) scrollTo(0, top ?? 0);
}

/** @param {Pages} known */
export function startRouter(known) {
  pages = known;
  document.addEventListener("click", followLink);
  addEventListener("popstate", followHistory);
  render();
}
