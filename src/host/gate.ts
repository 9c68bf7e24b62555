import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequest,
  type CallToolResult,
  type Tool,
} from "@modelcontextprotocol/client";
import type { RequestContent, StoredResponse, ViewRequest } from "../probe/link";
import type { Reach } from "../scenarios/scenario";
import { missing, standIn } from "../trace/departure";
import type { Recorder } from "../trace/recorder";
import { isReadOnly, isSafeMethod, isVisibleTo, PLACEHOLDER_KEY } from "../trace/tools";
import { excerpt } from "../values/excerpt";
import { Answers } from "./answers";
import { inspectAsset, type InspectAsset, type Inspection } from "./assets";
import { delay } from "./delay";
import { mirroredHeaders } from "./mirrored-headers";
import { Mocks, type Mock, type Mocked } from "./mocks";
import type { Ask, Server } from "./server";

/** Asks the user whether a tool may be called, or a request such as `POST https://example.com` sent. */
export type Consent = (name: string) => Promise<boolean>;

/** Who is at the gate. */
export interface Caller {
  role: "model" | "app";
  reach: Reach;
  recorder: Recorder;
  /** The calls that it may have answered again, whatever its reach. The gate adds each that it lets out. */
  replayable: Set<string>;
}

interface GateOptions {
  /** Each distinct call is made once, and its answer given again to later mounts. */
  replay: boolean;
  mock?: Mock;
  /** By default the page does it, which sees less than the command can. */
  inspectAsset?: InspectAsset;
}

/** The specification's code for "denied by the host". */
export const DENIED = -32000;

/** The one way out of a mount: every call passes here, for visibility, consent and replay. */
export class Gate {
  /** The names for which consent was needed and not given. */
  readonly unconsented = new Set<string>();
  readonly #server: Server;
  readonly #askConsent: Consent;
  readonly #replays: boolean;
  readonly #consents = new Map<string, Promise<boolean>>();
  readonly #answers: Answers;
  readonly #mocks?: Mocks;
  readonly #responses = new Map<string, StoredResponse | "unanswered">();
  readonly #awaited = new Set<Promise<unknown>>();
  readonly #inspect: InspectAsset;
  readonly #inspections = new Map<string, Promise<Inspection>>();

  constructor(server: Server, consent: Consent, { replay, mock, inspectAsset: inspect }: GateOptions) {
    this.#inspect = inspect ?? inspectAsset;
    this.#server = server;
    this.#askConsent = consent;
    this.#replays = replay;
    this.#answers = new Answers(server, { keeps: replay && !server.inPage });
    this.#mocks = mock && new Mocks(mock, { keeps: replay });
  }

  /** See `Server.listen`. */
  listen(recorder: Recorder): () => void {
    return this.#server.listen(recorder);
  }

  /** Keeps the View's time from moving until this work is done. */
  keepClockFor(work: Promise<unknown>): void {
    void this.#await(work);
  }

  inspectAsset(url: string): Promise<Inspection> {
    const inspection = this.#inspections.get(url) ?? this.#inspect(url);
    if (this.#replays) this.#inspections.set(url, inspection);
    return inspection;
  }

  async toolsForView(): Promise<Tool[]> {
    await this.#await(Promise.allSettled([this.#server.relisting()]));
    return this.#server.tools.filter((tool) => isVisibleTo("app", tool));
  }

  /** Resolves when nobody is waiting for the user or the server, and says whether anybody was. */
  async idle(): Promise<boolean> {
    const waited = this.#awaited.size > 0;
    while (this.#awaited.size > 0) {
      await Promise.all(this.#awaited);
      // The answer has a few promises to go before it is posted to the View.
      await delay();
    }
    return waited;
  }

  /** The tool's own call is the user's, in whichever scenario it is first needed. */
  callAsModel(params: CallToolRequest["params"], recorder: Recorder): Promise<CallToolResult> {
    return this.callTool(params, { role: "model", reach: "consented", recorder, replayable: new Set() });
  }

  async callTool(
    { name, arguments: input }: CallToolRequest["params"],
    caller: Caller,
  ): Promise<CallToolResult> {
    const relisting = this.#server.relisting();
    if (relisting) await this.#await(relisting.catch(() => {}));
    const tool = this.#server.tools.find((candidate) => candidate.name === name);
    if (caller.role === "app" && tool && !isVisibleTo("app", tool)) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `The visibility of "${name}" does not include "app".`,
      );
    }
    const headers = mirroredHeaders(tool?.inputSchema, input);
    const call: Ask<CallToolResult> = (client, options) =>
      client.callTool({ name, arguments: input }, { ...options, headers });
    const key = `tools/call ${name} ${JSON.stringify(input ?? {})}`;
    const result = await this.#pass(key, isReadOnly(tool) ? undefined : name, caller, call);
    const placeholder = result._meta?.[PLACEHOLDER_KEY];
    if (typeof placeholder === "string") caller.recorder.record(standIn("real-result", placeholder));
    return result;
  }

  /** For requests that change nothing, such as `resources/read`. */
  read<Result>(key: string, caller: Caller, request: Ask<Result>): Promise<Result> {
    return this.#pass(key, undefined, caller, request);
  }

  /** A request that a mock answers goes nowhere, and so needs no consent. */
  async mockRequest(request: ViewRequest, content: RequestContent): Promise<Mocked> {
    return this.#mocks ? this.#await(this.#mocks.answer(request, content)) : "unhandled";
  }

  async permitRequest(request: ViewRequest, caller: Caller): Promise<"send" | "refuse" | StoredResponse> {
    const key = JSON.stringify(request);
    const name = `${request.method} ${new URL(request.url).origin}`;
    const reads = isSafeMethod(request.method);
    if (!caller.replayable.has(key) && (await this.#refusal(reads ? undefined : name, caller, name)))
      return "refuse";
    // A read is not replayed, but one that the View has made by itself may go out again.
    if (reads || this.#replays) caller.replayable.add(key);
    if (reads || !this.#replays) return "send";

    const stored = this.#responses.get(key);
    if (stored === undefined) {
      this.#responses.set(key, "unanswered");
      return "send";
    }
    if (stored === "unanswered") {
      await this.#refusal(name, { ...caller, reach: "nothing" });
      return "refuse";
    }
    caller.recorder.record({ kind: "replay", call: name });
    return stored;
  }

  storeResponse(request: ViewRequest, response: StoredResponse): void {
    if (this.#replays) this.#responses.set(JSON.stringify(request), response);
  }

  async #pass<Result>(
    key: string,
    needsConsentAs: string | undefined,
    caller: Caller,
    request: Ask<Result>,
  ): Promise<Result> {
    const { inPage, facts } = this.#server;
    // Our own servers need no consent, but invented data must not change what later mounts find there.
    const harmless =
      facts.standIn || (inPage && (needsConsentAs === undefined || caller.reach === "consented"));
    if (!harmless && !caller.replayable.has(key)) {
      const refusal = await this.#refusal(needsConsentAs, caller, key);
      if (refusal) throw new ProtocolError(DENIED, refusal);
      if (this.#replays && !inPage) caller.replayable.add(key);
    }
    const { answer, inTime } = this.#answers.to(key, caller.recorder, request);
    // The player itself waits for the model's call.
    if (caller.role === "app") {
      const text = `The server did not answer the View's ${excerpt(key)} in time. See that it can reach its backend.`;
      const overdue = (): void => caller.recorder.record(missing("answers", text));
      void this.#await(inTime.then((answered) => answered || overdue()));
    }
    return answer;
  }

  /** Why a call may not go out, if it may not. `name` is absent for one that changes nothing. */
  async #refusal(name: string | undefined, caller: Caller, description = name): Promise<string | undefined> {
    if (name === undefined && caller.reach !== "nothing") return undefined;
    if (name !== undefined && caller.reach === "consented" && (await this.#consent(name))) return undefined;
    const departure =
      name !== undefined && caller.reach === "consented"
        ? missing(
            caller.role === "model" ? "result" : "answers",
            `"${name}" may have side effects and was not called. Allow it with --allow-calls or --allow-call.`,
          )
        : standIn(
            "answers",
            `Viewlab withheld ${excerpt(description)}, since the View does not ask for that in a plain call. If it is a tool that changes nothing, mark it readOnlyHint.`,
          );
    caller.recorder.record(departure);
    return departure.text;
  }

  async #consent(name: string): Promise<boolean> {
    const decision = this.#consents.get(name) ?? this.#askConsent(name);
    this.#consents.set(name, decision);
    const given = await this.#await(decision);
    if (!given) this.unconsented.add(name);
    return given;
  }

  async #await<Value>(work: Promise<Value>): Promise<Value> {
    this.#awaited.add(work);
    return work.finally(() => this.#awaited.delete(work));
  }
}
