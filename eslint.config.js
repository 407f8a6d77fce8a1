import { createRequire } from "node:module";
import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Build nodes with h() and s(), so that users' text stays text.";
const URLS = "Use core/urls.js, so that the pages work in any folder of a file server.";
const TOO_NEW = "Safari 16, Chrome 108 or Firefox 108 lacks this.";

// The oldest browsers are checked in three places: here, for syntax and the browser's APIs; by
// `css/use-baseline`, for styles; and by `lib` in tsconfig.json, for JavaScript's built-ins.
const OLDEST = { safari_ios: 16, chrome: 108, firefox: 108 };
/** Where one of these is missing or incomplete, a page only looks a little different. */
const COSMETIC = [
  "accent-color",
  "forced-color-adjust",
  "outline",
  "print-color-adjust",
  "resize",
  "scrollbar-width",
  "user-select",
];
const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");

function isTooNew({ __compat: { support } }) {
  const has = (version) => (entry) =>
    !entry.flags &&
    !entry.prefix &&
    parseFloat(`${entry.version_added}`.replace("≤", "")) <= version;
  return Object.entries(OLDEST).some(
    ([name, version]) => ![support[name]].flat().some(has(version)),
  );
}

const members = Object.entries(api).flatMap(([owner, features]) =>
  Object.entries(features)
    .filter(([name]) => /^[a-zA-Z]+(_static)?$/.test(name))
    .map(([name, feature]) => ({ owner, name, tooNew: isTooNew(feature) })),
);
const old = new Set(members.filter(({ tooNew }) => !tooNew).map(({ name }) => name));
const newStatics = members
  .filter(({ name, tooNew }) => tooNew && name.endsWith("_static"))
  .map(({ owner, name }) => ({ object: owner, property: name.replace("_static", "") }));
// ESLint knows no types, so a member is told by its name: one that no older API has, and that is
// unlikely to be ours.
const newMembers = members
  .filter(({ owner }) => /^(.*Element|Document|Window|Navigator|Node|URL.*|Blob)$/.test(owner))
  .filter(({ name }) => !old.has(name) && /^([a-z]+[A-Z][a-zA-Z]*|role|popover|inert)$/.test(name))
  .map(({ name }) => name);
const newGlobals = Object.keys(api).filter((name) => isTooNew(api[name]));

export default [
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-globals": ["error", ...newGlobals.map((name) => ({ name, message: TOO_NEW }))],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: MARKUP,
        })),
        ...newStatics.map((each) => ({ ...each, message: TOO_NEW })),
        ...[...new Set(newMembers)].map((property) => ({ property, message: TOO_NEW })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: TOO_NEW },
        { selector: "Literal[value=/^.static\\u002f/]", message: URLS },
        { selector: "TemplateElement[value.raw=/^.static\\u002f/]", message: URLS },
      ],
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "css/use-baseline": ["error", { available: 2022, allowProperties: COSMETIC }] },
  },
];
