import type { Tool } from "@modelcontextprotocol/client";
import { resourceUriOf } from "../../trace/view-resource";
import { excerpt } from "../../values/excerpt";
import { groupBy } from "../../values/lists";
import { withoutDirectory } from "../host-limits";
import type { Rule } from "../rule";
import { failIfAny, inapplicable } from "../verdict";

const HINTS = ["readOnlyHint", "destructiveHint", "openWorldHint"] as const;
const MAX_NAME_LENGTH = 64;
const MAX_NAMED_TOOLS = 5;

/** Returns a message in whole sentences for each requirement of a directory that the tool does not meet. */
type Review = (tool: Tool, all: Tool[]) => (string | false)[];

export const annotations: Rule = {
  id: "directory/annotations",
  level: "note",
  summary: "Each tool has the hints, title, name and description that the host's directory asks for.",
  needs: [],
  notUnder: withoutDirectory,
  judge({ tool: own, server, host, discovery }) {
    if (server.standIn) return inapplicable("An HTML file has no server.");
    const review = host.directory === "openai" ? forOpenai : forAnthropic;
    // A directory reviews every tool, so tools without a View are included here. Other tools with a View get their
    // own verdict.
    const tools = [own, ...server.tools.filter((tool) => resourceUriOf(tool) === undefined)];
    const lacks = tools.flatMap((tool) =>
      review(tool, server.tools).flatMap((text) => (text ? { name: tool.name, text } : [])),
    );
    return failIfAny(
      groupBy(lacks, ({ text }) => text).map((group) => ({
        message: `${group[0].text} This concerns ${listed(group.map(({ name }) => name))}.`,
        trace: discovery,
      })),
    );
  },
};

const forOpenai: Review = (tool, all) => {
  const unset = HINTS.filter((hint) => typeof tool.annotations?.[hint] !== "boolean");
  return [
    unset.length > 0 &&
      `ChatGPT's directory wants all three hints on every tool, and takes no default. Set ${new Intl.ListFormat("en-GB").format(unset)} to true or false in the tool's annotations.`,
    !tool.description?.trim() &&
      "ChatGPT's directory wants a description of every tool. Add one that says what the tool does.",
    all.filter(({ name }) => name === tool.name).length > 1 &&
      "ChatGPT's directory wants the names of tools to be unique. Rename one of those that share a name.",
  ];
};

const forAnthropic: Review = ({ name, title, annotations: given }) => [
  given?.readOnlyHint !== true &&
    typeof given?.destructiveHint !== "boolean" &&
    "Claude's directory wants every tool to say what it may change. In the tool's annotations, set readOnlyHint to true, or else destructiveHint to true or false.",
  !given?.title?.trim() &&
    `Claude's directory wants annotations.title on every tool. ${title ? "Repeat the tool's title there." : "Give a name there that users can read."}`,
  name.length > MAX_NAME_LENGTH &&
    `Claude's directory allows ${MAX_NAME_LENGTH} characters in the name of a tool. Choose a shorter name.`,
];

function listed(names: string[]): string {
  const quoted = [...new Set(names)].map((name) => `"${excerpt(name, 80)}"`);
  const more = quoted.length > MAX_NAMED_TOOLS ? ` and ${quoted.length - MAX_NAMED_TOOLS} more` : "";
  return `the ${quoted.length > 1 ? "tools" : "tool"} ${quoted.slice(0, MAX_NAMED_TOOLS).join(", ")}${more}`;
}
