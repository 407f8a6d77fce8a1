// Download packs to keep: always the sliding phase, and all of placement if the person asks.
import { BUDGET, inParallel } from "./packs.js";

/** How many packs are stored as one, about 2 MB. A download resumes from the last such bundle. */
const BUNDLED = { sliding: 5, placement: 50 };
const FAILURES_IN_A_ROW = 3;

/**
 * @typedef {object} TablesOnDevice
 * @property {boolean} sliding Whether the whole sliding phase is here.
 * @property {"none" | "part" | "all"} placement
 * @property {number} bytes The size of what is kept.
 * @property {number} budget
 * @property {"line" | "full" | null} trouble Why the last download stopped.
 */
/** @typedef {"status" | "keep" | "pause" | "forget"} Order */

export class Keeping {
  #packs;
  #report;
  #tabs;
  /** @type {Exclude<Order, "status">} What is to become of placement. */
  #wish = "pause";
  #running = false;
  #begun = false;
  /** @type {TablesOnDevice["trouble"]} */
  #trouble = null;

  /**
   * @param {import("./packs.js").Packs} packs
   * @param {string} home
   * @param {(status: TablesOnDevice) => void} report
   */
  constructor(packs, home, report) {
    this.#packs = packs;
    this.#report = report;
    this.#tabs = new BroadcastChannel(`${home} tables`);
    this.#tabs.onmessage = ({ data: order }) => this.#obey(order);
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

  #status() {
    const kept = [...this.#packs.bundles.values()].filter(({ kind }) => kind !== "recent");
    const sliding = !this.#lacking("sliding").length;
    const some = kept.some(({ kind }) => kind === "placement");
    this.#report({
      sliding,
      placement: !some ? "none" : sliding && !this.#lacking("placement").length ? "all" : "part",
      bytes: kept.reduce((sum, { blob }) => sum + blob.size, 0),
      budget: BUDGET,
      trouble: this.#trouble,
    });
  }

  /** Another tab may be the one that is downloading. @param {Order} order */
  carryOut(order) {
    if (order === "pause" || order === "forget") this.#tabs.postMessage(order);
    return this.#obey(order);
  }

  /** @param {Order} order */
  async #obey(order) {
    if (order !== "status") [this.#wish, this.#trouble] = [order, null];
    await this.#packs.survey();
    if (order === "forget") await this.#packs.drop(({ kind }) => kind === "placement");
    if (!this.#trouble) this.#resume(); // The browser may have cleared the sliding phase, too.
    this.#status();
  }

  /** Python is there to check the packs, and is idle. Nothing is downloaded before. */
  begin() {
    this.#begun = true;
    if (this.#trouble !== "full") this.#resume();
  }

  #resume() {
    const more = this.#wish === "keep" && this.#lacking("placement").length;
    if (this.#running || !this.#begun || !(more || this.#lacking("sliding").length)) return;
    this.#running = true;
    this.#download().finally(() => {
      this.#running = false;
      if (!this.#trouble) this.#resume(); // More may have been asked for meanwhile.
      this.#status();
    });
  }

  async #download() {
    this.#trouble = null;
    await this.#packs.survey();
    let failures = 0;
    for (const { key, kind, numbers } of [
      ...this.#lacking("sliding"),
      ...this.#lacking("placement"),
    ]) {
      const wanted = () => kind === "sliding" || this.#wish === "keep";
      if (!wanted() || failures === FAILURES_IN_A_ROW) return;
      if (this.#packs.bundles.has(key)) continue; // Another tab has fetched it meanwhile.
      /** @type {[number, import("./packs.js").Bytes][]} */
      const found = [];
      let [failed, abandoned] = [false, false];
      // A browser opens six connections to a host. This leaves two for the game in hand.
      await inParallel(numbers, 4, async (pack) => {
        if (failed || (abandoned ||= !wanted())) return;
        const bytes = this.#packs.onDevice(pack) ?? (await this.#packs.fetch(pack).catch(() => {}));
        if (bytes) found.push([pack, bytes]);
        else failed = true;
      });
      if (abandoned || !wanted()) return;
      failures = failed ? failures + 1 : 0;
      try {
        if (failed) this.#trouble = "line";
        else await this.#packs.store(key, kind, found);
      } catch {
        this.#trouble = "full";
        return;
      }
      if (this.#wish === "forget") await this.#obey("forget");
      this.#status();
    }
  }
}
