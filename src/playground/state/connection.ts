import { plan, planCalls, viewOf, type Choices, type PlannedTool } from "../../check/plan";
import type { Consent } from "../../host/permissions";
import type { Mock } from "../../host/mocks";
import { Server, type Endpoint } from "../../host/server";
import type { Job } from "../../targets/job";
import type { Relay } from "../../targets/relay";
import { choicesOf, endpointOf } from "../../targets/target";
import type { Secrets } from "../../values/secrets";
import type { Remote } from "../source/remote";
import type { Questions } from "./questions.svelte";

/** A job, and how the page came by it. */
export interface PageJob extends Job {
  relay?: Relay;
  remote?: Remote;
  mock?: Mock;
  /** The command's redaction, which knows its server's keys. */
  hideSecrets?(value: unknown): Promise<unknown>;
  /** A server in the page, which takes the place of the target's. */
  endpoint?: Endpoint;
  /** The entry among the user's own Views that edits are kept in. */
  draft?: string;
}

/** A connected server, and what is to be played into each of its tools. */
export interface Connection {
  job: PageJob;
  server: Server;
  tools: PlannedTool[];
  consent: Consent;
  /** Those of a server that the page reaches by itself. */
  secrets?: Secrets;
}

export async function connect(job: PageJob, questions: Questions): Promise<Connection> {
  const { server, secrets } = await reach(job);
  try {
    return {
      job,
      server,
      secrets,
      tools: await plan(server, await choicesOf(job)),
      consent: consentBy(questions),
    };
  } catch (error) {
    void server.close();
    throw error;
  }
}

async function reach(job: PageJob): Promise<Pick<Connection, "server" | "secrets">> {
  if (job.remote) return (await import("../source/remote")).connectRemote(job.remote);
  const server =
    job.relay && job.target.kind === "http"
      ? await (await import("../source/relayed")).connectRelayed(endpointOf(job, job.relay), job.relay)
      : await Server.connect(job.endpoint ?? endpointOf(job, job.relay));
  return { server };
}

/** The same connection, with other input for one of its tools. */
export async function withChoices(
  connection: Connection,
  replaced: PlannedTool,
  choices: Choices,
): Promise<Connection> {
  const planned = { ...replaced, calls: await planCalls(replaced.tool, choices) };
  return {
    ...connection,
    job: { ...connection.job, choices: { ...choices, tool: replaced.tool.name } },
    tools: connection.tools.map((other) => (other === replaced ? planned : other)),
  };
}

/** The same connection, with the Views as they were last read. Nothing if they are the same as before. */
export function withChangedViews(connection: Connection): Connection | undefined {
  const tools = connection.tools.map((planned) => ({
    ...planned,
    view: viewOf(connection.server, planned.tool),
  }));
  const differs = ({ view }: PlannedTool, index: number): boolean => {
    const before = connection.tools[index]?.view;
    return view?.html !== before?.html || JSON.stringify(view?.meta) !== JSON.stringify(before?.meta);
  };
  return tools.some(differs) ? { ...connection, tools } : undefined;
}

function consentBy(questions: Questions): Consent {
  const always = new Set<string>();
  return async (name) => {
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
  };
}
