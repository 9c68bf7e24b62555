import {
  McpUiResourceCspSchema,
  McpUiResourceMetaSchema,
  McpUiToolMetaSchema,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { DOMAIN_LISTS } from "../../profiles/csp";
import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { dig, listAt } from "../../values/json";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { failAt, worst } from "../verdict";

const ORIGIN = /^(https?|wss?):\/\/(\*\.)?[\w.-]+(:(\d+|\*))?\/?$/i;

export const metadata: Rule = {
  id: "server/metadata",
  level: "error",
  summary: "The _meta.ui of the tool and of its resource is valid, and in the right place.",
  needs: "listing",
  judge({ discovery, tool }) {
    const { view } = findView(discovery, tool);
    const problems = [
      ...toolProblems(tool._meta),
      ...[view?.meta, view?.listedMeta].flatMap(resourceProblems),
    ];
    return worst(problems.map((problem) => failAt(discovery, undefined, problem)));
  },
};

function toolProblems(meta: unknown): string[] {
  const ui = dig(meta, "ui");
  const misplaced = ["csp", "permissions"].filter((key) => dig(ui, key) !== undefined);
  if (misplaced.length > 0)
    return misplaced.map(
      (key) => `The tool has _meta.ui.${key}, which hosts ignore there. Move it to the resource.`,
    );

  const [nested, flat] = [dig(ui, "resourceUri"), dig(meta, "ui/resourceUri")];
  if (nested !== undefined && flat !== undefined && nested !== flat) {
    return [
      `The tool names two Views: ${excerpt(nested)} in _meta.ui.resourceUri, and ${excerpt(flat)} in _meta["ui/resourceUri"]. Make them agree.`,
    ];
  }
  const issue = ui !== undefined && schemaIssue(McpUiToolMetaSchema, ui);
  return issue ? [`The tool's _meta.ui is invalid: ${issue}.`] : [];
}

function resourceProblems(ui: unknown): string[] {
  if (ui === undefined) return [];
  const issue = schemaIssue(McpUiResourceMetaSchema, ui);
  if (issue) return [`The resource's _meta.ui is invalid: ${issue}.`];

  const csp = dig(ui, "csp");
  return Object.keys(csp ?? {}).flatMap((list) => {
    if (!(list in McpUiResourceCspSchema.shape))
      return `Hosts ignore _meta.ui.csp.${excerpt(list)}. The lists are: ${DOMAIN_LISTS.join(", ")}.`;
    const strays = listAt(csp, list).filter((entry) => !ORIGIN.test(String(entry)));
    return strays.map(
      (entry) =>
        `"${excerpt(entry)}" in _meta.ui.csp.${list} is no origin. Write it like https://cdn.example.com.`,
    );
  });
}
