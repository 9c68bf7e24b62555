import { InMemoryTransport } from "@modelcontextprotocol/client";
import type { McpServer } from "@modelcontextprotocol/server";
import { EXAMPLES, viewPathOf } from "../apps/examples";
import type { Choices } from "../check/plan";
import type { Endpoint } from "../host/server";
import { loadExampleRecording } from "./example-recordings";
import type { Job } from "./job";
import type { Relay } from "./relay";

/** The way to a job's server. Those that are not in the page are reached through the command's relay. */
export function endpointOf({ target, choices }: Pick<Job, "target" | "choices">, relay?: Relay): Endpoint {
  switch (target.kind) {
    case "example":
      return inPage(async () => {
        const view = fetch(viewPathOf(target.name)).then((response) => response.text());
        return (await EXAMPLES[target.name].start(() => view))();
      });
    case "html":
      return inPage(
        async () => {
          const name =
            choices.tool ?? choices.recording?.calls[0]?.name ?? target.name.replace(/\.html?$/i, "");
          return (await import("./html-server")).createHtmlServer(name, target, choices.result);
        },
        { standIn: true },
      );
    case "stdio":
    case "http":
      if (!relay) throw new Error("This server can be reached only through the viewlab command.");
      return {
        kind: target.kind,
        facts: { urlHash: target.urlHash, remote: target.remote },
        async open() {
          const { relayedHttp, RelayedStdio } = await import("./relayed-transports");
          return target.kind === "http" ? relayedHttp(relay) : new RelayedStdio(relay);
        },
      };
  }
}

/** The shipped recording that a job plays: an example's, unless the user brought input of their own. */
export function shippedRecordingOf({ target, choices }: Job): string | undefined {
  if (target.kind !== "example" || choices.recording || choices.arguments) return undefined;
  return target.recording ?? EXAMPLES[target.name].defaultRecording;
}

export async function choicesOf(job: Job): Promise<Choices> {
  const name = shippedRecordingOf(job);
  if (job.target.kind !== "example" || name === undefined) return job.choices;
  return { ...job.choices, recording: await loadExampleRecording(job.target.name, name) };
}

export function inPage(createServer: () => Promise<McpServer>, facts?: Endpoint["facts"]): Endpoint {
  return {
    kind: "page",
    facts,
    async open() {
      const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
      await (await createServer()).connect(serverSide);
      return clientSide;
    },
  };
}
