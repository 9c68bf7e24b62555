import { Validator, type Schema } from "@cfworker/json-schema";
import { jsonLanguage, jsonParseLinter } from "@codemirror/lang-json";
import { linter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { CallToolResultSchema } from "@modelcontextprotocol/core";
import { parseUserObject } from "../../recording/user-json";
import type { Violation } from "../../rules/protocol/schemas";
import { messageOf } from "../../values/error-message";
import { tryParse, type JsonObject } from "../../values/json";

export type Validate = (value: unknown) => Violation[];

/** Errors for these keywords only say that something nested inside is wrong, so they are left out. */
const WRAPPERS = ["properties", "items", "prefixItems", "allOf", "$ref", "false"];

export function againstInputSchema(schema: object): Validate {
  return (value) => {
    try {
      // The schema is cloned because the validator modifies the one that it is given.
      const { errors } = new Validator(structuredClone(schema) as Schema, "2020-12", false).validate(value);
      return errors
        .filter(({ keyword }) => !WRAPPERS.includes(keyword))
        .map(({ instanceLocation, error }) => ({ path: pathOf(instanceLocation), message: error }));
    } catch {
      return [{ path: [], message: "The tool's input schema cannot be applied." }];
    }
  };
}

export const asToolResult: Validate = (value) => CallToolResultSchema.safeParse(value).error?.issues ?? [];

function pathOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((part) => decodeURIComponent(part).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** Parses an editor's text, and returns the object, if it is one, and what is wrong with it. */
export function readEdited(text: string, validate: Validate): { parsed?: JsonObject; issues: Violation[] } {
  try {
    const parsed = parseUserObject(text);
    return { parsed, issues: validate(parsed) };
  } catch (error) {
    return { issues: [{ path: [], message: messageOf(error) }] };
  }
}

/** Underlines broken JSON, or else each value that is not valid. */
export function underlining(validate: Validate): Extension {
  return linter(
    (view) => {
      const text = view.state.doc.toString();
      const { parsed, issues } = readEdited(text, validate);
      if (!parsed) return jsonParseLinter()(view);
      const root = jsonLanguage.parser.parse(text).topNode.firstChild;
      return issues.map(({ path, message }) => {
        const node = path.reduce((parent, key) => parent && (childOf(parent, key, text) ?? parent), root);
        const from = node?.from ?? 0;
        // For an object or array only the opening bracket is underlined, so as not to hide the marks inside it.
        return { from, to: node?.firstChild ? from + 1 : (node?.to ?? from), severity: "error", message };
      });
    },
    { delay: 200 },
  );
}

type SyntaxNode = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

function childOf(parent: SyntaxNode, key: PropertyKey, text: string): SyntaxNode | null | undefined {
  if (parent.name === "Object") {
    const nameOf = ({ firstChild }: SyntaxNode): unknown =>
      tryParse(text.slice(firstChild?.from, firstChild?.to));
    return parent.getChildren("Property").find((property) => nameOf(property) === key)?.lastChild;
  }
  const items = [];
  for (let child = parent.firstChild; child; child = child.nextSibling)
    if (/^\w/.test(child.name)) items.push(child);
  return items[Number(key)];
}
