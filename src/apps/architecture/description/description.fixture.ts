import { readFileSync } from "node:fs";
import fc from "fast-check";
import { COLOR_NAMES } from "./colors";
import { SUB_LAYER_TYPES } from "./sub-layers";

export const SAMPLE_NAMES = ["minimal", "three-tier", "large"];

export function sample(name) {
  return JSON.parse(readFileSync(`recordings/architecture/${name}.ir.json`, "utf8"));
}

const AWKWARD_WORDS = [
  "API",
  "Orders and refunds",
  "W".repeat(45),
  "a_long.identifierWithoutSpaces_v2",
  "<img src=x onerror=alert(1)>",
  `&amp; "]]>`,
  "予約、確定、取り消しを扱う。",
  "Пользователи Ελληνικά Łódź",
  "مرحبا بالعالم",
  "שלום עולם",
  "﷽﷽",
  "🚀 👨‍👩‍👧 →",
  "two\nlines",
];

const text = fc
  .array(fc.constantFrom(...AWKWARD_WORDS), { minLength: 1, maxLength: 4 })
  .map((words) => words.join(" "));
const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength });
const record = (fields, ...requiredKeys) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const color = fc.constantFrom(...COLOR_NAMES);
const componentFields = {
  name: text,
  description: text,
  tech: text,
  color,
  planned: fc.boolean(),
  note: fc.constant(1),
};
const groupFields = { label: text, protocol: text, components: some(record(componentFields, "name"), 6) };
const group = record(groupFields, "components");
const subLayer = record({ type: fc.constantFrom(...SUB_LAYER_TYPES), ...groupFields }, "type", "components");

/** Valid descriptions of every shape, with text that is hard to lay out. */
export const descriptions = record(
  {
    title: text,
    subtitle: text,
    direction: fc.constantFrom("down", "right"),
    inbound: record(
      { label: text, actors: some(record({ ...componentFields, protocol: text }, "name"), 10) },
      "actors",
    ),
    ingress: group,
    core: record(
      { label: text, deployedOn: text, subLayers: some(subLayer, 4), systemsOfRecord: group },
      "subLayers",
    ),
    egress: group,
    external: record(
      { label: text, clusters: some(record(groupFields, "label", "components"), 7) },
      "clusters",
    ),
    legend: some(record({ label: text, color }, "label"), 5),
    notes: some(text, 3),
  },
  "title",
  "core",
  "notes",
);

/** The texts that the user wrote, leaving out values that come from registries. */
export function textsOf(value, key = "") {
  if (typeof value === "string") return ["type", "color", "icon", "direction"].includes(key) ? [] : [value];
  return Object.entries(value).flatMap(([name, child]) => textsOf(child, name));
}
