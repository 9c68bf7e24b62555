import type { Tool } from "@modelcontextprotocol/client";
import type { PlannedCall, PlannedTool } from "../../check/plan";
import { isOver } from "../../host/call-state";
import { Gate } from "../../host/gate";
import { remount, startPlay, type PlayOptions } from "../../host/live-play";
import type { LiveStream, LivePlayer } from "../../host/live-player";
import { PROFILES } from "../../profiles/built-in";
import type { Pace } from "../../recording/pace";
import type { Recording } from "../../recording/recording";
import { ERROR_RESULT } from "../../scenarios/alterations";
import { findView } from "../../trace/view-resource";
import { Checker } from "./checker.svelte";
import {
  connect,
  jobFor,
  readViewAgain,
  withCurrentViews,
  type Connection,
  type PageJob,
  type ServedJob,
} from "./connection";
import {
  changedFields,
  changedSettings,
  contextFor,
  defaultSettings,
  profileOf,
  traitsFor,
  type HostSettings,
} from "./host-settings";
import { linkAndDownloadHandlers } from "./links-and-downloads";
import { atPace, selectedAmong, withOwnInput } from "./planning";
import { problemOf, type Problem } from "./problem";
import { Questions } from "./questions.svelte";
import { choicesFor, NO_SETUP, withChoices, type Choices, type Setup } from "./setup";
import { Timeline } from "./timeline.svelte";
import { TraceCursor } from "./trace-cursor.svelte";

/** What a player does once its View is mounted. */
type Start = (player: LivePlayer) => unknown;

interface MountOptions {
  arrival?: LiveStream;
  /** Whether to read the View from the server again first, since its author may have changed it. */
  rereads?: boolean;
  /** Whether a call that may have had side effects reuses its earlier result instead of being made again. */
  reuses?: boolean;
}

const PLAY: Start = (player) => player.play();

/** Holds the set-up, and keeps the stage in step with it. */
export class Playground {
  readonly timeline = new Timeline();
  readonly checker = new Checker();
  readonly questions = new Questions();
  setup = $state.raw(NO_SETUP);
  served = $state.raw<ServedJob>();
  connection = $state.raw<Connection>();
  /** The connection's tools, with the set-up's input. */
  tools = $state.raw<PlannedTool[]>([]);
  /** The name of the Trace or Report that is open in place of an app. */
  fileName = $state<string>();
  problem = $state.raw<Problem>();
  /** Changes when another app is opened, and not when the same one is edited or connected again. */
  appNumber = $state(0);
  readonly job = $derived(this.connection?.job);
  readonly selectedTool = $derived(selectedAmong(this.tools, this.setup.choices));
  /** The call as the set-up gives it, before any change of pace. */
  readonly chosenCall = $derived(
    this.selectedTool?.calls[this.setup.choices.case ?? 0] ?? this.selectedTool?.calls[0],
  );
  readonly #pace = $derived(this.setup.pace);
  readonly plannedCall = $derived(atPace(this.chosenCall, this.#pace));
  readonly checking = $derived(!!this.checker.running);
  /** Where Views are mounted. The stage sets it. */
  container!: HTMLElement;
  /** What each set-up needs to connect but must not store, such as headers, by set-up id. */
  readonly #access: Record<string, Partial<PageJob> | undefined> = {};
  #lost?: Connection;
  #opened = 0;
  #mounted = 0;
  #opening?: Promise<unknown>;
  #checked: Promise<unknown> = Promise.resolve();

  get host(): HostSettings {
    return { ...defaultSettings(), ...this.setup.host };
  }

  /** Changes the settings without telling the View on the stage. Use `setHost` to tell it too. */
  set host(host: HostSettings) {
    this.setup = { ...this.setup, host: changedSettings(host) };
  }

  /** Every tool that the server lists, with a View or without. */
  get serverTools(): Tool[] {
    return this.connection?.server.tools ?? [];
  }

  get isUntouched(): boolean {
    return this.#opened === 0;
  }

  /** Connects to a set-up's server and plays it. If that throws, the stage stays as it was. */
  async open(setup: Setup, access = this.#access[setup.id], start = PLAY): Promise<void> {
    const opening = this.#connect(setup, access, start, () => {
      this.appNumber++;
      this.#access[setup.id] = access;
      // The host's theme is also the page's theme, so it stays the same when another app is opened.
      const { host } = this.setup;
      return { ...setup, host: changedSettings({ ...(setup.host ?? host), theme: host?.theme }) };
    });
    this.#opening = opening.catch(() => {});
    await opening;
  }

  /** Loads a new version of the app, and skips to where the old one was paused, or else to the end. */
  reload(): Promise<void> {
    return this.#reconnect(this.timeline.catchUp());
  }

  /** Closes the app, and cancels any that is still opening, so that a Trace or a Report can be shown. */
  async closeFor(fileName: string): Promise<void> {
    this.appNumber++;
    this.#opened++;
    this.#mounted++;
    this.checker.running?.stop();
    await this.#checked;
    await this.#clearStage();
    void this.connection?.server.close();
    this.#adopt({ ...NO_SETUP, host: this.setup.host }, undefined, []);
    this.timeline.showOnly();
    this.fileName = fileName;
  }

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.problem = problemOf(error);
    }
  }

  /** Plays these choices into the tool that they name, or else into the selected tool. Checks then use them too. */
  async choose(choices: Choices, arrival?: LiveStream): Promise<void> {
    const { connection } = this;
    const selected = this.selectedTool?.tool.name;
    if (!connection || this.checking) return;
    const chosen = { ...choices, tool: choices.tool ?? selected };
    const tools = await withOwnInput(connection.tools, withChoices(this.setup, chosen, selected));
    if (connection !== this.connection) return;
    this.setup = withChoices(this.setup, chosen, selected);
    this.tools = tools;
    this.checker.report = undefined;
    await this.replay(PLAY, arrival);
  }

  async selectTool(tool: string): Promise<void> {
    this.setup = withChoices(
      this.setup,
      choicesFor(this.setup, tool) ?? { tool },
      this.selectedTool?.tool.name,
    );
    await this.replay();
  }

  /** Plays a Recording into the tool that its first call names, or else the selected one. */
  async play(recording: Recording, kept?: Choices["kept"], arrival?: LiveStream): Promise<void> {
    const named = this.tools.find(({ tool }) => tool.name === recording.calls[0]?.name);
    const planned = named && named !== this.selectedTool ? named.calls[0] : this.chosenCall;
    if (arrival) this.setup = { ...this.setup, pace: undefined };
    const { tool, result, givenAnswers: answers } = planned ?? {};
    await this.choose({ tool: tool?.name, recording, kept, result, answers }, arrival);
    // A live stream's deltas are complete only once it has ended, so they are counted and stored again then.
    void arrival?.ended.then(async () => {
      const tools = await withOwnInput(this.connection?.tools ?? [], this.setup);
      if (this.setup.choices.recording === recording) [this.setup, this.tools] = [{ ...this.setup }, tools];
    });
  }

  setPace(pace: Pace | undefined): Promise<void> {
    this.setup = { ...this.setup, pace };
    return this.#showAgain(PLAY);
  }

  /** Makes the call again, with the server's current View. If the server was lost, it reconnects first. */
  replay(start = PLAY, arrival?: LiveStream): Promise<void> {
    if (this.#lost && this.#lost === this.connection) return this.#reconnect(start);
    return this.#mount(start, { arrival, rereads: true });
  }

  /** Replays up to the selected moment, and goes live there. */
  resume(): Promise<void> {
    return this.#showAgain(this.timeline.catchUpWithSelection());
  }

  cancelHalfway(): Promise<void> {
    return this.replay(async (player) => {
      await player.streamTo(Math.floor(player.subject.call.deltas.length / 2));
      await player.cancel();
    });
  }

  async failResult(): Promise<void> {
    const fail: Start = (player) => player.finish(ERROR_RESULT);
    const { player, playback } = this.timeline;
    this.timeline.goLive();
    await (player && playback.phase === "streaming" ? fail(player) : this.replay(fail));
  }

  /**
   * Mounts the View again with the call in its current state. The tool is called only if the call was still
   * streaming.
   */
  async remount(): Promise<void> {
    const { connection, timeline, plannedCall } = this;
    if (!connection || !timeline.player || !plannedCall) return;
    const turn = ++this.#mounted;
    await timeline.player.tearDown();
    if (turn !== this.#mounted) return;
    const { player, call } = await remount(timeline.player, this.#options(connection, plannedCall));
    this.#load(player);
    await (call.is === "streaming" ? player.finish() : player.repeat(call));
  }

  /** Changes the host settings and tells the View. A new profile is a different host, so the View is mounted again. */
  setHost(change: Partial<HostSettings>): void {
    const before = this.host;
    const after = (this.host = { ...before, ...change });
    if (after.profile !== before.profile) return void this.#showAgain(PLAY);
    const session = this.timeline.player?.session;
    const changed = changedFields(contextFor(before), contextFor(after));
    if (Object.keys(changed).length > 0) session?.context.change(changed);
    if ("heights" in change) session?.context.setContainer(traitsFor(after).container);
    if ("refuses" in change) session?.setAnswers(after.refuses ? "refusal" : undefined);
  }

  async runChecks(): Promise<void> {
    const { connection, checker, plannedCall } = this;
    const { call, playback } = this.timeline;
    if (!connection || !plannedCall || this.checking) return;
    const { sideEffects } = connection;
    const turn = this.#opened;
    const hosts = checker.allHosts ? PROFILES : [profileOf(this.host)];
    this.timeline.goLive();
    this.#checked = this.attempt(() =>
      checker.run(connection, hosts, this.container, async () => {
        await this.#clearStage();
        if (call.is === "running" && sideEffects.arePossibleFor(plannedCall)) await call.outcome;
        return sideEffects.reusedIn(withCurrentViews(connection, this.tools));
      }),
    );
    await this.#checked;
    if (!checker.report || turn !== this.#opened) return;
    await this.#showAgain((player) => {
      if (isOver(call)) return player.repeat(call, playback.position);
      // A call with side effects plays only if it has a result to reuse, so that the stage never repeats it unasked.
      if (!sideEffects.arePossibleFor(sideEffects.reused(plannedCall))) player.play();
    });
  }

  /**
   * Once connected, `settle` returns the set-up to put on the stage. It is skipped if a later one is opening by then.
   */
  async #connect(
    setup: Setup,
    access: Partial<PageJob> | undefined,
    start: Start,
    settle: () => Setup,
  ): Promise<void> {
    if (!setup.source) return;
    const job = { ...jobFor(setup.source, setup, this.served), ...access };
    const turn = ++this.#opened;
    this.checker.running?.stop();
    const [connection] = await Promise.all([connect(job, this.questions), this.#checked]);
    const wanted = setup.choices.tool;
    const isGone = wanted !== undefined && !connection.tools.some(({ tool }) => tool.name === wanted);
    const playable = (whole: Setup): Setup => (isGone ? withChoices(whole, {}) : whole);
    const tools = await withOwnInput(connection.tools, playable(setup));
    if (turn !== this.#opened) return connection.server.close();

    const left = this.connection;
    this.#adopt(playable(settle()), connection, tools);
    const { client } = connection.server;
    client.onclose = () => void this.#noticeLoss(connection, "The connection has closed.");
    // A client has only one error handler, and the one that offers a sign-in may already be set, so it is chained.
    const { onerror } = client;
    client.onerror = (error) => {
      onerror?.(error);
      void this.#noticeLoss(connection);
    };
    await this.#mount(start);
    if (isGone)
      this.problem ??= { text: `This server has no View for "${wanted}", so another tool is played.` };
    // The previous server is closed last, because its View may have had something to save during teardown.
    void left?.server.close();
  }

  async #reconnect(start: Start): Promise<void> {
    // An app that is still opening takes priority, because it may be a pasted View that exists nowhere else.
    const { appNumber } = this;
    await this.#opening;
    if (appNumber !== this.appNumber) return;
    try {
      // The user may keep typing while this connects, so the set-up is read again at the end.
      await this.#connect(this.setup, this.#access[this.setup.id], start, () => this.setup);
    } catch (error) {
      this.problem = { ...problemOf(error), actions: { "Try again": () => this.#reconnect(start) } };
    }
  }

  /** Reports a lost server. `otherwise` is the message if no cause is known. Without either, nothing is reported. */
  async #noticeLoss(connection: Connection, otherwise?: string): Promise<void> {
    if (connection !== this.connection || connection === this.#lost) return;
    const text = (await connection.whyLost()) ?? otherwise;
    if (text === undefined || connection !== this.connection || connection === this.#lost) return;
    this.#lost = connection;
    this.problem = { text, actions: { Reconnect: () => this.replay() } };
  }

  #adopt(setup: Setup, connection: Connection | undefined, tools: PlannedTool[]): void {
    this.setup = setup;
    this.connection = connection;
    this.tools = tools;
    this.checker.report = this.fileName = this.problem = undefined;
  }

  /** Mounts the View to show the same call again. A call that may have side effects is not repeated. */
  #showAgain(start: Start): Promise<void> {
    return this.#mount(start, { reuses: true });
  }

  async #mount(start: Start, { arrival, rereads, reuses }: MountOptions = {}): Promise<void> {
    const turn = ++this.#mounted;
    try {
      await Promise.all([this.#clearStage(), rereads && this.#readViewAgain()]);
    } catch (error) {
      this.problem = problemOf(error);
      return;
    }
    const { connection, plannedCall } = this;
    if (!connection || !plannedCall || turn !== this.#mounted || this.checking) return;
    const { discovery } = connection.server;
    const found = findView(discovery, plannedCall.tool, traitsFor(this.host));
    if (connection !== this.#lost) this.problem = found.view ? undefined : { text: found.problem };
    if (!found.view) return this.timeline.showOnly(new TraceCursor(discovery));
    const call = reuses ? connection.sideEffects.reused(plannedCall) : plannedCall;
    const subject = { ...call, view: found.view, arrival };
    start(this.#load(startPlay(subject, this.#options(connection, plannedCall))));
  }

  async #readViewAgain(): Promise<void> {
    const { connection, selectedTool } = this;
    if (!connection || !selectedTool || this.checking) return;
    const hasChanged = await readViewAgain(connection, selectedTool.tool);
    if (hasChanged && connection === this.connection) this.checker.report = undefined;
  }

  async #clearStage(): Promise<void> {
    if (this.timeline.player) this.questions.dismissAll();
    await this.timeline.unload();
  }

  #load(player: LivePlayer): LivePlayer {
    player.session.setAnswers(this.host.refuses ? "refusal" : undefined);
    this.timeline.load(player);
    return player;
  }

  #options(connection: Connection, planned: PlannedCall): PlayOptions {
    const { server, consent, job, sideEffects } = connection;
    return {
      server,
      gate: new Gate(server, consent, { replay: false, mock: job.mock }),
      traits: traitsFor(this.host),
      context: contextFor(this.host),
      container: this.container,
      offline: job.offline,
      outside: linkAndDownloadHandlers(this.questions, connection),
      onHang: (text) => (this.timeline.hang = text),
      onReload: () => void this.#mount(this.timeline.catchUp(), { rereads: true, reuses: true }),
      onResult: (result) => sideEffects.keep(planned, result),
      onChange: (player) => this.timeline.follow(player),
    };
  }
}
