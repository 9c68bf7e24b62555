// Says why a server has nothing to check.
import { Gate } from "../host/gate";
import { atMost } from "../host/delay";
import type { Server } from "../host/server";
import { sampleArguments } from "../recording/sample-arguments";
import { Recorder } from "../trace/recorder";
import { isReadOnly } from "../trace/tools";
import { isUiUri } from "../trace/view-resource";
import { excerpt } from "../values/excerpt";
import { dig } from "../values/json";

const MAX_CALLS = 5;
const PATIENCE_MS = 3000;
const PORTING =
  'Register the HTML as a ui:// resource of the type "text/html;profile=mcp-app", and name it in the tool\'s _meta.ui.resourceUri.';

export async function whyNoViews(server: Server): Promise<string> {
  const { tools } = server;
  if (tools.length === 0) return "The server has no UI tools: it lists no tools at all.";
  const embedding = await toolThatEmbeds(server);
  if (embedding !== undefined)
    return `The server is no MCP App: "${excerpt(embedding)}" embeds its View in its result, in mcp-ui's older way, which MCP Apps hosts do not show. ${PORTING}`;
  const names = excerpt(tools.map(({ name }) => name).join(", "), 400);
  const untried = tools.length > MAX_CALLS || !tools.every(isReadOnly);
  const hint = untried
    ? ` A View that a result embeds, in mcp-ui's older way, does not count. ${PORTING}`
    : "";
  return `The server has no UI tools: none of ${names} sets _meta.ui.resourceUri.${hint}`;
}

/**
 * Finds a tool that embeds its View in its result. Only a result shows that, so a few read-only tools are
 * called.
 */
async function toolThatEmbeds(server: Server): Promise<string | undefined> {
  const gate = new Gate(server, async () => false, { replay: false });
  const calls = server.tools
    .filter(isReadOnly)
    .slice(0, MAX_CALLS)
    .map(async ({ name, inputSchema }) => {
      const params = { name, arguments: sampleArguments(inputSchema).arguments };
      const result = await atMost(PATIENCE_MS, gate.callAsModel(params, new Recorder("discovery")));
      return result?.content.some((block) => isUiUri(dig(block, "resource", "uri"))) ? name : undefined;
    });
  return (await Promise.all(calls.map((call) => call.catch(() => undefined)))).find(Boolean);
}
