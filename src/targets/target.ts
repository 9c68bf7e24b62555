import { InMemoryTransport } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import mermaidViewUrl from "../apps/mermaid/view.html?page";
import type { Endpoint } from "../host/server";
import type { Job } from "./job";
import { relayedHttp, RelayedStdio, type Relay } from "./relay";

/** The way to a job's server. Those that are not in the page are reached through the command's relay. */
export function endpointOf({ target, choices }: Pick<Job, "target" | "choices">, relay?: Relay): Endpoint {
  switch (target.kind) {
    case "example":
      return inPage(async () => {
        const view = fetch(mermaidViewUrl).then((response) => response.text());
        return (await import("../apps/mermaid/server")).createMermaidServer(() => view);
      });
    case "html":
      return inPage(async () => {
        const name = choices.tool ?? choices.recording?.calls[0]?.name ?? target.name;
        return (await import("./html-server")).createHtmlServer(name, target.html, choices.result);
      });
    case "stdio":
    case "http":
      if (!relay) throw new Error("This server can be reached only through the viewlab command.");
      return {
        kind: target.kind,
        open: () => (target.kind === "http" ? relayedHttp(relay) : new RelayedStdio(relay)),
      };
  }
}

function inPage(createServer: () => Promise<McpServer>): Endpoint {
  return {
    kind: "page",
    async open() {
      const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
      await (await createServer()).connect(serverSide);
      return clientSide;
    },
  };
}
