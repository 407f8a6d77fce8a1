// What `bagh site` joins into one script. The tests and the benchmark use what it exports.
import "../main.js";

export * from "../core/api.js";
export * from "../core/router.js";
