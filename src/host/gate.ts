import {
  ProtocolError,
  ProtocolErrorCode,
  type CallToolRequest,
  type CallToolResult,
  type Tool,
} from "@modelcontextprotocol/client";
import type { ViewRequest } from "../probe/network/connection";
import { missing, standIn } from "../trace/departure";
import { givenAnswer } from "../trace/given-answers";
import type { Recorder } from "../trace/recorder";
import { isReadOnly, isVisibleTo, PLACEHOLDER_KEY } from "../trace/tools";
import { excerpt } from "../values/excerpt";
import { Answers, PATIENCE_MS, type CallOptions } from "./answers";
import { inspectAsset, type InspectAsset, type Inspection } from "./assets";
import { delay } from "./delay";
import { mirroredHeaders } from "./mirrored-headers";
import { Mocks, type Mock, type Mocked } from "./mocks";
import { Permissions, type Attempt, type Caller, type Consent, type Permission } from "./permissions";
import type { Ask, Server } from "./server";
import type { Tape } from "./tape";

interface GateOptions {
  /** Each distinct call is made once, and its answer given again to later mounts. */
  replay: boolean;
  mock?: Mock;
  /** By default the page inspects assets itself, but CORS lets it see less than the command can. */
  inspectAsset?: InspectAsset;
  closed?: AbortSignal;
  /** Seconds that the model's call of the tool may take. With `replay`, the default is `PATIENCE_MS`. */
  callTimeout?: number;
}

/** The specification's code for "denied by the host". */
export const DENIED = -32000;

/** Every call that leaves a mount passes through the gate, which handles visibility, consent and replay. */
export class Gate {
  readonly permissions: Permissions;
  /** The network response to each write, by the write's key. Absent if writes are not replayed. */
  readonly tapes?: Map<string, Tape>;
  /** Aborted once no mount will use the gate again. */
  readonly closed?: AbortSignal;
  readonly #server: Server;
  readonly #replays: boolean;
  readonly #callTimeoutMs?: number;
  readonly #answers: Answers;
  readonly #mocks?: Mocks;
  /** What each mount, known by its recorder, is waiting for. */
  readonly #awaited = new WeakMap<Recorder, Set<Promise<unknown>>>();
  readonly #inspect: InspectAsset;
  readonly #inspections = new Map<string, Promise<Inspection>>();

  constructor(
    server: Server,
    consent: Consent,
    { replay, mock, inspectAsset: inspect, closed, callTimeout }: GateOptions,
  ) {
    this.closed = closed;
    this.permissions = new Permissions(consent, { replays: replay });
    if (replay) this.tapes = new Map();
    this.#inspect = inspect ?? inspectAsset;
    this.#server = server;
    this.#replays = replay;
    this.#callTimeoutMs = callTimeout ? callTimeout * 1000 : replay ? PATIENCE_MS : undefined;
    this.#answers = new Answers(server, { keeps: replay && !server.inPage });
    this.#mocks = mock && new Mocks(mock, { keeps: replay });
  }

  /** See `Server.listen`. */
  listen(recorder: Recorder): () => void {
    return this.#server.listen(recorder);
  }

  /** Pauses View time in the recorder's mount until `work` is done. */
  pauseClockFor<Value>(recorder: Recorder, work: Promise<Value>): Promise<Value> {
    const awaited = this.#awaited.get(recorder) ?? new Set();
    this.#awaited.set(recorder, awaited.add(work));
    return work.finally(() => awaited.delete(work));
  }

  inspectAsset(url: string, origin?: string): Promise<Inspection> {
    const inspection = this.#inspections.get(url) ?? this.#inspect(url, origin);
    if (this.#replays) this.#inspections.set(url, inspection);
    return inspection;
  }

  async toolsForView(recorder: Recorder): Promise<Tool[]> {
    await this.pauseClockFor(recorder, Promise.allSettled([this.#server.relisting()]));
    return this.#server.tools.filter((tool) => isVisibleTo("app", tool));
  }

  /**
   * Resolves once the recorder's mount is not waiting for the user or the server. Returns whether it had to
   * wait.
   */
  async idle(recorder: Recorder): Promise<boolean> {
    const awaited = this.#awaited.get(recorder);
    if (!awaited?.size) return false;
    while (awaited.size > 0) {
      await Promise.all(awaited);
      // The answer passes through a few more promises before it is posted to the View.
      await delay();
    }
    return true;
  }

  permit(attempt: Attempt, caller: Caller): Promise<Permission> {
    const permission = this.permissions.of(attempt, caller);
    return attempt.write ? this.pauseClockFor(caller.recorder, permission) : permission;
  }

  /** The user asked for this call, so it may ask for consent whichever scenario needs it first. */
  callAsModel(
    params: CallToolRequest["params"],
    recorder: Recorder,
    callOptions?: CallOptions,
  ): Promise<CallToolResult> {
    const caller: Caller = { role: "model", reach: "consented", recorder, replayable: new Set() };
    return this.callTool(params, caller, { timeout: this.#callTimeoutMs, ...callOptions });
  }

  async callTool(
    params: CallToolRequest["params"],
    caller: Caller,
    callOptions?: CallOptions,
  ): Promise<CallToolResult> {
    const { name, arguments: input } = params;
    const relisting = this.#server.relisting();
    if (relisting)
      await this.pauseClockFor(
        caller.recorder,
        relisting.catch(() => {}),
      );
    const tool = this.#server.tools.find((candidate) => candidate.name === name);
    if (caller.role === "app" && tool && !isVisibleTo("app", tool)) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `The visibility of "${name}" does not include "app".`,
      );
    }
    const given = givenAnswer(caller.given, name, input);
    if (given) return given as CallToolResult;
    const headers = mirroredHeaders(tool?.inputSchema, input);
    // The View's progress token is valid only between View and host. The client adds a token of its own.
    const entries = Object.entries(params._meta ?? {}).filter(([field]) => field !== "progressToken");
    const meta = entries.length > 0 && { _meta: Object.fromEntries(entries) };
    const call: Ask<CallToolResult> = (client, options) =>
      client.callTool({ name, arguments: input, ...meta }, { ...options, headers });
    const description = `tools/call ${name} ${JSON.stringify(input ?? {})}`;
    const key = meta ? `${description} ${JSON.stringify(meta)}` : description;
    const write = isReadOnly(tool) ? undefined : { name, place: name };
    const result = await this.#pass({ key, description, write }, caller, call, callOptions);
    const placeholder = result._meta?.[PLACEHOLDER_KEY];
    if (typeof placeholder === "string") caller.recorder.record(standIn("real-result", placeholder));
    return result;
  }

  /** For requests that change nothing, such as `resources/read`. */
  read<Result>(key: string, caller: Caller, request: Ask<Result>): Promise<Result> {
    return this.#pass({ key, description: key }, caller, request);
  }

  /** A mocked request never reaches the network, so it needs no consent. */
  async mockRequest(request: ViewRequest, recorder: Recorder): Promise<Mocked> {
    return this.#mocks ? this.pauseClockFor(recorder, this.#mocks.answer(request)) : "unhandled";
  }

  async #pass<Result>(
    attempt: Attempt,
    caller: Caller,
    request: Ask<Result>,
    callOptions?: CallOptions,
  ): Promise<Result> {
    const { inPage, facts } = this.#server;
    // Viewlab's own servers need no consent. Still, a write with made-up data must not change what later
    // mounts find on them.
    const harmless = facts.standIn || (inPage && (!attempt.write || caller.reach === "consented"));
    // Answers from an in-page server are never replayed, so every call that is permitted really reaches it.
    const asker = inPage ? { ...caller, replayable: new Set<string>(), writes: undefined } : caller;
    const permission = harmless ? undefined : await this.permit(attempt, asker);
    if (permission?.refusal !== undefined) throw new ProtocolError(DENIED, permission.refusal);

    const key = permission?.key ?? attempt.key;
    for (let call; (call = this.#answers.blocking(key, caller.recorder));)
      await this.pauseClockFor(caller.recorder, call);
    const { answer, inTime } = this.#answers.to({ ...attempt, key }, caller, request, callOptions);
    // Only the View's calls pause the clock here. The player itself waits for the model's call.
    if (caller.role === "app") {
      const text = `The server did not answer the View's ${excerpt(attempt.description)} in time. See that it can reach its backend.`;
      const overdue = (): void => caller.recorder.record(missing("answers", text));
      void this.pauseClockFor(
        caller.recorder,
        inTime.then((answered) => answered || overdue()),
      );
    }
    return permission && key !== attempt.key
      ? JSON.parse(permission.adapt(JSON.stringify(await answer)))
      : answer;
  }
}
