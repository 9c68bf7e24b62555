import { readFileSync } from "node:fs";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { expect } from "@playwright/test";
import { check, SOUND_VIEW } from "./viewlab";

export const SOUND_HTML = readFileSync(SOUND_VIEW, "utf8");
export const soundWith = (script) => `${SOUND_HTML}<script>${script}</script>`;
/** A script that runs on each notification whose name starts like this. */
export const onNotification = (name, script) =>
  `addEventListener("message", ({ data }) => { if (/^ui.notifications.${name}/.test(data.method)) { ${script} } });`;
export const onResult = (script) => onNotification("tool-result", script);

/**
 * An HTTP server with a tool for each View, so that one run checks them all. A View is HTML, or `{ html, csp,
 * writes }`. `more` holds tools without a View, each as a function of its params and context.
 */
export function viewsServer(views, onCall = () => {}, more = {}) {
  const tools = Object.keys(views).map((name) => ({
    name,
    inputSchema: { type: "object", properties: { title: { type: "string", examples: ["Picnic"] } } },
    annotations: { title: name, readOnlyHint: !views[name].writes },
    _meta: { ui: { resourceUri: `ui://views/${views[name].sharedWith ?? name}` } },
  }));
  for (const name of Object.keys(more))
    tools.push({
      name,
      inputSchema: { type: "object" },
      annotations: { readOnlyHint: name.startsWith("read") },
    });
  return toNodeHandler(
    createMcpHandler(() => {
      const server = new Server(
        { name: "views", version: "1" },
        { capabilities: { tools: {}, resources: {} } },
      );
      server.setRequestHandler("tools/list", () => ({ tools }));
      server.setRequestHandler("resources/list", () => ({ resources: [] }));
      server.setRequestHandler("tools/call", async ({ params }, context) => {
        const text = await (more[params.name]?.(params, context) ?? onCall(params.name, params, context));
        return { content: [{ type: "text", text: text ?? "Done" }] };
      });
      server.setRequestHandler("resources/read", ({ params: { uri } }) => {
        const view = views[uri.split("/").at(-1)];
        if (!view) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "There is no such View.");
        const _meta = { ui: { csp: view.csp } };
        return { contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: view.html ?? view, _meta }] };
      });
      return server;
    }),
  );
}

/** Each tool's outcome and findings, as one text. */
export function verdictsByTool({ results }, id) {
  return Object.fromEntries(
    results
      .filter(({ rule }) => rule === id)
      .map(({ tool, outcome, findings }) => [
        tool,
        [outcome, ...findings.map(({ message }) => message)].join(": "),
      ]),
  );
}

const each = (table, make) =>
  Object.fromEntries(Object.entries(table).map(([name, row]) => [name, make(row)]));

/** Checks all Views in one run. A sound View comes last, to show that the others left the browser working. */
export async function expectVerdicts(listen, rule, table, whenSound = /^pass$/) {
  const views = { ...each(table, ([script]) => soundWith(script)), sound: SOUND_HTML };
  const run = await check("--rule", rule, "--no-traces", await listen(viewsServer(views)));
  expect(verdictsByTool(run.report, rule)).toEqual({
    ...each(table, ([, verdict]) => expect.stringMatching(verdict)),
    sound: expect.stringMatching(whenSound),
  });
  expect(run.report.aborted).toBeUndefined();
  return run;
}
