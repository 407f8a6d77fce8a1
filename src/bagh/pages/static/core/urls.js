// Every URL of the app. Other modules know only paths, such as "/analysis?moves=c1".
//
// A bagh server answers any path with the app. A plain file server does not, and may keep the app
// in any folder, so on a static site the path follows a "#": /any/folder/#/analysis?moves=c1.

export const onSite = "site" in document.documentElement.dataset;

/** @param {string} file Under static/, such as "art/goat.svg". */
export function assetUrl(file) {
  return new URL(`../${file}`, import.meta.url).href;
}

/** @param {string} path */
export function pageUrl(path) {
  return onSite ? `#${path}` : path;
}

/** Whether a URL leads nowhere from another device. @param {string} url */
export function isOnlyHere(url) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

let sharedFrom = location.href;

/** A server's host may be browsing 127.0.0.1. @param {string} url Where others reach it. */
export function setPublicUrl(url) {
  if (isOnlyHere(location.href)) sharedFrom = url;
}

/** A page's whole URL, to give to somebody else. @param {string} path */
export function shareUrl(path) {
  return new URL(pageUrl(path), sharedFrom).href;
}

/** @param {string} address A path, with its query if it has one. */
function split(address) {
  const [path] = address.split("?");
  return { address, path, query: new URLSearchParams(address.slice(path.length)) };
}

/** The page that a URL of any bagh server or site names. @param {string} url */
function addressOf(url) {
  const { hash, pathname, search } = new URL(url);
  return split(hash.startsWith("#/") ? hash.slice(1) : pathname + search);
}

export function currentAddress() {
  return onSite && !location.hash.startsWith("#/") ? split("/") : addressOf(location.href);
}

/** The path of a link that leads to one of this app's pages, or null. @param {URL} url */
export function pagePath({ href, origin, pathname, hash }) {
  const ours = onSite
    ? pathname === location.pathname && hash.startsWith("#/")
    : !hash && !/^\/(api|static)\//.test(pathname);
  return ours && origin === location.origin ? addressOf(href).address : null;
}
