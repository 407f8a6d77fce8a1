// The API's own OpenAPI description as a page, with a form to try each route.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button } from "../ui/controls.js";

/** @typedef {Record<string, any>} Json */

/** @param {Json} schema */
const nameOf = (schema) => schema.$ref.split("/").at(-1);

/**
 * @param {Json} schema
 * @returns {string}
 */
function typeText(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeText).join(" | ");
  if (schema.enum)
    return schema.enum.map((/** @type {unknown} */ each) => JSON.stringify(each)).join(" | ");
  if (schema.items) return `[${typeText(schema.items)}]`;
  if (schema.additionalProperties) return `{string: ${typeText(schema.additionalProperties)}}`;
  return schema.type ?? "any";
}

/**
 * @param {Json} schema
 * @param {Json} schemas
 * @returns {unknown}
 */
function example(schema, schemas) {
  if (schema.$ref) return example(schemas[nameOf(schema)], schemas);
  if (schema.examples) return schema.examples[0];
  if ("default" in schema) return schema.default;
  if (!schema.properties) return schema.enum?.[0] ?? (schema.type === "string" ? "" : null);
  return Object.fromEntries(
    Object.entries(schema.properties).map(([name, each]) => [name, example(each, schemas)]),
  );
}

/** @type {(name: string, schema: Json) => HTMLElement} */
function model(name, schema) {
  const fields = Object.entries(schema.properties ?? {}).map(([field, each]) =>
    h(
      "li",
      null,
      h("code", null, h("b", null, field), `: ${typeText(each)}`),
      " ",
      h("span", { class: "muted" }, each.description),
    ),
  );
  return h(
    "details",
    { class: "card" },
    h("summary", null, h("code", null, name)),
    h("p", { lang: "en" }, schema.description),
    fields.length ? h("ul", { lang: "en" }, fields) : h("code", null, typeText(schema)),
  );
}

/** @type {(path: string, method: string, operation: Json, schemas: Json) => HTMLElement} */
function route(path, method, operation, schemas) {
  /** @type {{parameter: Json, input: HTMLInputElement}[]} */
  const inputs = (operation.parameters ?? []).map((/** @type {Json} */ parameter) => ({
    parameter,
    input: h("input", {
      value: example(parameter.schema, schemas),
      placeholder: parameter.description,
    }),
  }));
  const [type, content] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  const sample = content && example(content.schema, schemas);
  const body =
    content &&
    h(
      "textarea",
      { rows: 7 },
      typeof sample === "string" ? sample : JSON.stringify(sample, null, 2),
    );
  const output = h("pre", { role: "status" });

  async function send() {
    const query = new URLSearchParams();
    let address = path;
    for (const { parameter, input } of inputs) {
      if (parameter.in === "path")
        address = address.replace(`{${parameter.name}}`, encodeURIComponent(input.value));
      else if (input.value) query.set(parameter.name, input.value);
    }
    const headers = { "content-type": type ?? "application/json" };
    const response = await fetch(`${address}?${query}`, {
      method: method.toUpperCase(),
      headers,
      body: body?.value,
    });
    output.textContent = `${response.status}\n${await response.text()}`;
  }

  const answers = Object.entries(operation.responses).map(([status, answer]) => {
    const schema = answer.content?.["application/json"]?.schema;
    return schema ? `${status} ${typeText(schema)}` : status;
  });
  return h(
    "details",
    { class: "card" },
    h(
      "summary",
      null,
      h("span", { class: "badge" }, method.toUpperCase()),
      " ",
      h("code", null, path),
    ),
    h(
      "div",
      { class: "stack tight" },
      h("p", { lang: "en" }, operation.description),
      h("code", { class: "muted" }, `→ ${answers.join(", ")}`),
      inputs.map(({ parameter, input }) => h("label", { class: "field" }, parameter.name, input)),
      body && h("label", { class: "field" }, typeText(content.schema), body),
      h("p", null, button(t("api.send"), send)),
      output,
    ),
  );
}

/** @type {import("../core/router.js").Page} */
export async function show({ root, setTitle }) {
  setTitle(t("api.title"));
  const { paths, components } = await get("/openapi.json");
  /** @type {Record<string, HTMLElement[]>} */
  const byTag = {};
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      (byTag[operation.tags?.[0] ?? "other"] ??= []).push(
        route(path, method, operation, components.schemas),
      );
    }
  }
  fill(
    root,
    h(
      "div",
      { class: "page narrow stack tight api" },
      h("h1", null, t("api.title")),
      h("p", null, t("api.intro"), " ", h("a", { href: "/api/v1/openapi.json" }, "openapi.json")),
      Object.entries(byTag).map(([tag, routes]) => [h("h2", { lang: "en" }, tag), routes]),
      h("h2", null, t("api.schemas")),
      Object.entries(components.schemas).map(([name, schema]) => model(name, schema)),
    ),
  );
}
