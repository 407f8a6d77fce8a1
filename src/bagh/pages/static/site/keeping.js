// Download packs to keep: always the sliding phase, and all of placement if the person asks.
import { BUDGET, inParallel } from "./packs.js";

/** How many packs are stored as one, about 2 MB. A download resumes from the last such bundle. */
const BUNDLED = { sliding: 5, placement: 50 };
const FAILURES_IN_A_ROW = 3;

/**
 * @typedef {object} TablesOnDevice
 * @property {boolean} sliding Whether the whole sliding phase is here.
 * @property {boolean} everything
 * @property {number} bytes The size of what is kept.
 * @property {number} budget
 * @property {boolean} running Whether everything is being downloaded.
 * @property {"line" | "full" | null} trouble Why the last download stopped.
 */

export class Keeping {
  #packs;
  #report;
  #wantsEverything = false;
  /** @type {Promise<void> | null} */
  #running = null;
  /** @type {TablesOnDevice["trouble"]} */
  #trouble = null;

  /**
   * @param {import("./packs.js").Packs} packs
   * @param {(status: TablesOnDevice) => void} report
   */
  constructor(packs, report) {
    this.#packs = packs;
    this.#report = report;
  }

  /** The bundles that are not on this device yet. @param {"sliding" | "placement"} kind */
  #lacking(kind) {
    const { name, sliding, packs } = this.#packs.tables;
    const [start, end] = kind === "sliding" ? [0, sliding] : [sliding, packs];
    const bundles = [];
    for (let first = start; first < end; first += BUNDLED[kind]) {
      const length = Math.min(BUNDLED[kind], end - first);
      const numbers = Array.from({ length }, (_, offset) => first + offset);
      bundles.push({ key: `kept ${name} ${first}`, kind, numbers });
    }
    return bundles.filter(({ key }) => !this.#packs.bundles.has(key));
  }

  status() {
    const kept = [...this.#packs.bundles.values()].filter(({ kind }) => kind !== "recent");
    const sliding = !this.#lacking("sliding").length;
    this.#report({
      sliding,
      everything: sliding && !this.#lacking("placement").length,
      bytes: kept.reduce((sum, { blob }) => sum + blob.size, 0),
      budget: BUDGET,
      running: this.#wantsEverything && !!this.#running,
      trouble: this.#trouble,
    });
  }

  /** Go on with the sliding phase, unless it is here or there is no space for it. */
  resumeSliding() {
    if (this.#trouble !== "full" && this.#lacking("sliding").length) this.#resume();
  }

  #resume() {
    this.#running ??= this.#download().finally(() => {
      this.#running = null;
      this.status();
    });
  }

  keep() {
    this.#wantsEverything = true;
    this.#resume();
    this.status();
  }

  async forget() {
    this.#wantsEverything = false;
    this.#trouble = null;
    await this.#packs.survey();
    await this.#packs.drop(({ kind }) => kind === "placement");
    this.status();
  }

  async #download() {
    this.#trouble = null;
    await this.#packs.survey();
    let failures = 0;
    for (const { key, kind, numbers } of [
      ...this.#lacking("sliding"),
      ...this.#lacking("placement"),
    ]) {
      const wanted = () => kind === "sliding" || this.#wantsEverything;
      if (!wanted() || failures === FAILURES_IN_A_ROW) return;
      /** @type {[number, import("./packs.js").Bytes][]} */
      const found = [];
      let failed = false;
      // A browser opens six connections to a host. This leaves two for the game in hand.
      await inParallel(numbers, 4, async (pack) => {
        if (failed || !wanted()) return;
        const bytes = this.#packs.onDevice(pack) ?? (await this.#packs.fetch(pack).catch(() => {}));
        if (bytes) found.push([pack, bytes]);
        else failed = true;
      });
      if (!wanted()) return;
      failures = failed ? failures + 1 : 0;
      try {
        if (failed) this.#trouble = "line";
        else await this.#packs.store(key, kind, found);
      } catch {
        this.#trouble = "full";
        return;
      }
      if (!wanted()) return this.forget();
      this.status();
    }
  }
}
