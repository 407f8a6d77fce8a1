// Calls to the JSON API, which a server answers, or on the static site a worker.
import { onSite } from "./urls.js";

/** A refusal by the server, or (with status 0) a failure to reach it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Partial<import("./types.js").Cause>} cause
   */
  constructor(status, { code = "offline", message = code, details = {} }) {
    super(message);
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

/** @type {typeof import("../site/backend.js").request} */
async function askServer(method, path, body) {
  let response;
  try {
    const type = body instanceof Blob ? "application/octet-stream" : "application/json";
    response = await fetch(`/api/v1${path}`, { method, headers: { "content-type": type }, body });
    const { status } = response;
    return { status, answer: status === 204 ? null : await response.json() };
  } catch {
    throw new ApiError(response?.status ?? 0, {});
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] A Blob goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
async function call(method, path, body) {
  const ask = onSite ? (await import("../site/backend.js")).request : askServer;
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const { status, answer } = await ask(method, path, sent);
  if (status < 200 || status > 299) throw new ApiError(status, answer?.error ?? {});
  return answer;
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} [query]
 */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return call("GET", given.length ? `${path}?${search}` : path);
}

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body) => call("POST", path, body);

/** @type {typeof post} */
export const put = (path, body) => call("PUT", path, body);

/** @type {(path: string) => Promise<any>} */
export const del = (path) => call("DELETE", path);
