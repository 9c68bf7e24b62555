import type { Tool } from "@modelcontextprotocol/client";
import { plan, viewOf, type PlannedTool } from "../../check/plan";
import type { Mock } from "../../host/mocks";
import type { Consent } from "../../host/permissions";
import { Server, type Endpoint } from "../../host/server";
import type { Job } from "../../targets/job";
import type { Relay } from "../../targets/relay";
import { choicesOf, endpointOf } from "../../targets/target";
import type { ReachedServer, Remote } from "../source/remote";
import type { Questions } from "./questions.svelte";
import type { Setup, Source } from "./setup";
import { SideEffects } from "./side-effects";

/** How the page reaches a set-up's server. Unlike the set-up, it is never stored or shared. */
export interface PageJob extends Job {
  relay?: Relay;
  remote?: Remote;
  mock?: Mock;
  /** Asks the command to redact a value, since only the command knows its server's keys. */
  hideSecrets?(value: unknown): Promise<unknown>;
  /** A server in the page, which takes the place of the target's. */
  endpoint?: Endpoint;
  /** Asks the command why it has lost its server, if it has. */
  whyLost?(): Promise<string | undefined>;
}

/** What `viewlab open` was given. */
export interface ServedJob {
  job: PageJob;
  /** Distinguishes runs of the command that use the same port. */
  run: number;
}

export interface Connection extends ReachedServer {
  job: PageJob;
  /** The tools, with the input that the job gives them. */
  tools: PlannedTool[];
  consent: Consent;
  sideEffects: SideEffects;
}

export function jobFor(source: Source, { choices, run }: Setup, served?: ServedJob): PageJob {
  const ofCommand = served && served.run === run ? served.job : undefined;
  const job = { rules: [], offline: false, ...ofCommand, choices: {} };
  switch (source.kind) {
    case "command":
      if (!ofCommand) throw new Error("The viewlab command that served this app is no longer running.");
      return ofCommand;
    case "example":
      return { ...job, target: source };
    case "url":
      return { ...job, target: { kind: "http" }, remote: { url: source.url, headers: [] } };
    case "html": {
      // The user names a bare View's single tool. That tool also returns the user's result to the View's own calls.
      const { tool = choices.recording?.calls[0]?.name, result } = choices;
      return { ...job, target: source, choices: { tool, result } };
    }
  }
}

export async function connect(job: PageJob, questions: Questions): Promise<Connection> {
  const reached = await reach(job).catch((error) => rethrowWithCause(job, error));
  const { server } = reached;
  try {
    const tools = await plan(server, await choicesOf(job));
    return { ...reached, job, tools, consent: consentBy(questions), sideEffects: new SideEffects(server) };
  } catch (error) {
    void server.close();
    return rethrowWithCause(job, error);
  }
}

async function reach(job: PageJob): Promise<ReachedServer> {
  if (job.remote) return (await import("../source/remote")).connectRemote(job.remote);
  const server =
    job.relay && job.target.kind === "http"
      ? await (await import("../source/relayed")).connectRelayed(endpointOf(job, job.relay), job.relay)
      : await Server.connect(job.endpoint ?? endpointOf(job, job.relay));
  return { server, whyLost: async () => job.whyLost?.() };
}

/** Rethrows with the command's explanation if it has one. Through the relay, the page sees only a closed connection. */
async function rethrowWithCause(job: PageJob, error: unknown): Promise<never> {
  const cause = await job.whyLost?.();
  throw cause ? new Error(cause, { cause: error }) : error;
}

/** Reads a tool's View from the server again, and returns whether it has changed. */
export async function readViewAgain({ server }: Connection, tool: Tool): Promise<boolean> {
  if (server.inPage) return false;
  const before = viewOf(server, tool);
  await server.readViewAgain(tool);
  const after = viewOf(server, tool);
  return after?.html !== before?.html || JSON.stringify(after?.meta) !== JSON.stringify(before?.meta);
}

/** The tools, with their Views as they were last read. */
export function withCurrentViews({ server }: Connection, tools: PlannedTool[]): PlannedTool[] {
  return tools.map((planned) => ({ ...planned, view: viewOf(server, planned.tool) }));
}

function consentBy(questions: Questions): Consent {
  const always = new Set<string>();
  async function ask(name: string): Promise<boolean> {
    if (always.has(name)) return true;
    const answer = await questions.ask({
      title: `Call ${name}?`,
      text: "It is not marked read-only, so it may have side effects.",
      no: "Don't call",
      always: "Always, on this server",
      yes: "Call it",
    });
    if (answer === "always") always.add(name);
    return answer !== "no";
  }
  return Object.assign(ask, { advice: "Try again, and agree when you are asked." });
}
