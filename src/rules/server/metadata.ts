import {
  McpUiResourceCspSchema,
  McpUiResourceMetaSchema,
  McpUiToolMetaSchema,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import * as z from "zod";
import { DOMAIN_LISTS, HOST_SOURCE } from "../../profiles/csp";
import { findView } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { dig, listAt } from "../../values/json";
import type { Rule } from "../rule";
import { schemaIssue } from "../schema-issue";
import { failIfAny, pass } from "../verdict";

/** Hosts ignore unknown display modes and entry points, as they do unknown keys, so these schemas accept them. */
const TOOL_META = McpUiToolMetaSchema.pick({ resourceUri: true, visibility: true });
const RESOURCE_META = McpUiResourceMetaSchema.extend({
  availableDisplayModes: z.array(z.string()).optional(),
  preferredDisplayMode: z.string().optional(),
});
/** CSP sources that name no origin, such as `blob:`. A host may keep or drop them, and shows the View either way. */
const KEYWORD = /^(\*|[a-z-]+:|'[^']*')$/i;

export const metadata: Rule = {
  id: "server/metadata",
  level: "error",
  summary: "The _meta.ui of the tool and of its resource is valid, and in the right place.",
  needs: [],
  judge(evidence) {
    const { discovery, tool } = evidence;
    const { view } = findView(discovery, tool);
    const ofResource = [view?.meta, view?.listedMeta];
    const problems = [...toolProblems(tool._meta, view?.meta), ...ofResource.flatMap(resourceProblems)];
    if (problems.length > 0) return failIfAny(problems.map((message) => ({ message, trace: discovery })));
    return pass(ignoredIn(evidence.view.meta));
  },
};

function toolProblems(meta: unknown, resource: unknown): string[] {
  const ui = dig(meta, "ui");
  const onlyOnTool = {
    csp: DOMAIN_LISTS.flatMap((list) =>
      listAt(ui, "csp", list).filter((entry) => !listAt(resource, "csp", list).includes(entry)),
    ),
    permissions: Object.keys(dig(ui, "permissions") ?? {}).filter(
      (name) => !dig(resource, "permissions", name),
    ),
  };
  const misplaced = Object.entries(onlyOnTool)
    .filter(([, lost]) => lost.length > 0)
    .map(
      ([key, lost]) =>
        `The tool has _meta.ui.${key}, which hosts ignore there, and the resource does not declare ${excerpt(lost.join(", "))}. Move it to the resource.`,
    );
  if (misplaced.length > 0) return misplaced;

  const [nested, flat] = [dig(ui, "resourceUri"), dig(meta, "ui/resourceUri")];
  if (nested !== undefined && flat !== undefined && nested !== flat) {
    return [
      `The tool names two Views: ${excerpt(nested)} in _meta.ui.resourceUri, and ${excerpt(flat)} in _meta["ui/resourceUri"]. Make them agree.`,
    ];
  }
  const issue = ui !== undefined && schemaIssue(TOOL_META, ui);
  return issue ? [`The tool's _meta.ui is invalid: ${issue}.`] : [];
}

function resourceProblems(ui: unknown): string[] {
  if (ui === undefined) return [];
  const issue = schemaIssue(RESOURCE_META, ui);
  if (issue) return [`The resource's _meta.ui is invalid: ${issue}.`];
  const isOrigin = (entry: string): boolean => HOST_SOURCE.exec(entry)?.[1] !== undefined;
  return DOMAIN_LISTS.flatMap((list) =>
    listAt(ui, "csp", list)
      .map(String)
      .filter((entry) => !isOrigin(entry) && !KEYWORD.test(entry))
      .map(
        (entry) =>
          `"${excerpt(entry)}" in _meta.ui.csp.${list} is not an origin. Write it like https://cdn.example.com.`,
      ),
  );
}

/**
 * Returns a remark on what the specification does not define in `csp`. Such a key or entry does no harm by
 * itself. If the View relies on it, sandbox/csp reports what is blocked.
 */
function ignoredIn(ui: unknown): string | undefined {
  const ignored = [
    ...Object.keys(dig(ui, "csp") ?? {}).filter((list) => !(list in McpUiResourceCspSchema.shape)),
    ...DOMAIN_LISTS.flatMap((list) => listAt(ui, "csp", list).filter((entry) => KEYWORD.test(String(entry)))),
  ];
  return ignored.length > 0
    ? `In _meta.ui.csp, the specification gives no meaning to: ${excerpt([...new Set(ignored)].join(", "))}.`
    : undefined;
}
