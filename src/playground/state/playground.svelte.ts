import type { Tool } from "@modelcontextprotocol/client";
import type { Choices, PlannedCall, PlannedTool } from "../../check/plan";
import { Gate } from "../../host/gate";
import { remount, startPlay, type PlayOptions } from "../../host/live-play";
import type { Arrival, LivePlayer } from "../../host/live-player";
import { PROFILES } from "../../profiles/built-in";
import { repaceCall, SYNTHESIZED, type Pace } from "../../recording/pace";
import type { Recording } from "../../recording/recording";
import { ERROR_RESULT } from "../../scenarios/alterations";
import { findView } from "../../trace/view-resource";
import { messageOf } from "../../values/error-message";
import { stringAt } from "../../values/json";
import { Checker } from "./checker.svelte";
import { connect, withChangedViews, withChoices, type Connection, type PageJob } from "./connection";
import { Timeline } from "./timeline.svelte";
import {
  changedFields,
  contextFor,
  defaultSettings,
  profileOf,
  traitsFor,
  type HostSettings,
} from "./host-settings";
import { outsideOf } from "./outside";
import { Questions } from "./questions.svelte";
import type { Problem } from "./problem";
import { TraceCursor } from "./trace-cursor.svelte";

/** What a player does once its View is mounted. */
type Start = (player: LivePlayer) => unknown;

const PLAY: Start = (player) => player.play();

export function problemOf(error: unknown): Problem {
  return { text: messageOf(error), command: stringAt(error, "command") };
}

function atPace(planned: PlannedCall | undefined, pace: Pace | undefined): PlannedCall | undefined {
  if (!planned || !pace) return planned;
  const call = repaceCall(planned.call, pace);
  return { ...planned, call, input: { ...planned.input, ...SYNTHESIZED, deltas: call.deltas.length } };
}

/** Decides what is on the stage: which server, tool and input, under which host. */
export class Playground {
  readonly timeline = new Timeline();
  readonly checker = new Checker();
  readonly questions = new Questions();
  /** Otherwise a View that hangs stays, since its author may have stopped it in a debugger. */
  removesHangingView = false;
  connection = $state.raw<Connection>();
  toolName = $state<string>();
  host = $state.raw(defaultSettings());
  /** Cuts and times the playing call anew. Checks keep to the call as it is. */
  pace = $state<Pace>();
  problem = $state.raw<Problem>();
  readonly job = $derived(this.connection?.job);
  readonly tools = $derived(this.connection?.tools ?? []);
  readonly selectedTool: PlannedTool | undefined = $derived(
    this.tools.find(({ tool }) => tool.name === this.toolName) ?? this.tools[0],
  );
  readonly plannedCall = $derived(atPace(this.selectedTool?.calls[0], this.pace));
  readonly checking = $derived(!!this.checker.running);
  /** Where Views are mounted. The stage sets it. */
  container!: HTMLElement;
  #opened = 0;
  #mounted = 0;
  #checked: Promise<unknown> = Promise.resolve();

  /** Every tool that the server lists, with a View or without. */
  get serverTools(): Tool[] {
    return this.connection?.server.tools ?? [];
  }

  get isUntouched(): boolean {
    return this.#opened === 0;
  }

  /** Drops whatever is on its way to the stage, which would take the place of what is shown meanwhile. */
  supersede(): void {
    this.#opened++;
    this.#mounted++;
  }

  /** Connects to a job's server and plays it. Anything that goes wrong becomes the `problem`. */
  async open(loadJob: () => PageJob | Promise<PageJob>, start = PLAY): Promise<void> {
    await this.attempt(async () => this.openOrThrow(await loadJob(), start));
  }

  async openOrThrow(job: PageJob, start = PLAY): Promise<void> {
    const turn = ++this.#opened;
    this.checker.running?.stop();
    const [connection] = await Promise.all([connect(job, this.questions), this.#checked]);
    if (turn !== this.#opened) return connection.server.close();
    const left = this.connection;
    this.#adopt(connection);
    await this.#mount(start);
    // Only now, as the View that was leaving may have had something to save.
    void left?.server.close();
  }

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.problem = problemOf(error);
    }
  }

  /** Plays other arguments, another result or a Recording into a tool. Checks then use them too. */
  async choose(choices: Choices, planned = this.selectedTool, arrival?: Arrival): Promise<void> {
    const { connection } = this;
    if (!connection || !planned || this.checking) return;
    const chosen = await withChoices(connection, planned, choices);
    if (connection.server !== this.connection?.server) return;
    this.#adopt(chosen);
    this.toolName = planned.tool.name;
    await this.replay(PLAY, arrival);
  }

  /** Plays a Recording into the tool that its first call names, or else the selected one. */
  async play(recording: Recording, arrival?: Arrival): Promise<void> {
    const planned = this.tools.find(({ tool }) => tool.name === recording.calls[0]?.name);
    const choices = { recording, result: this.job?.choices.result };
    if (arrival) this.pace = undefined;
    await this.choose(choices, planned, arrival);
    // Only then is the number of deltas known.
    void arrival?.ended.then(async () => {
      const { connection, selectedTool } = this;
      if (selectedTool && connection?.job.choices.recording === recording)
        this.connection = await withChoices(connection, selectedTool, choices);
    });
  }

  /** With the View that the server has now, since its author may have changed it. */
  replay(start = PLAY, arrival?: Arrival): Promise<void> {
    return this.attempt(() => this.#mount(start, arrival, this.#readViewAgain()));
  }

  /** Replays up to the selected moment, and goes live there. */
  resume(): Promise<void> {
    return this.replay(this.timeline.catchUpWithSelection());
  }

  /** For a new version of the View: goes straight to where the old one was paused, or else to the end. */
  reload(job: PageJob): Promise<void> {
    return this.open(() => job, this.#catchUp());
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

  async remount(): Promise<void> {
    const { connection, timeline } = this;
    if (!connection || !timeline.player) return;
    const turn = ++this.#mounted;
    await timeline.player.tearDown();
    if (turn === this.#mounted)
      await this.#load(await remount(timeline.player, this.#options(connection))).finish();
  }

  /** Tells the View what has changed. Another profile is another host, so the View starts again. */
  setHost(change: Partial<HostSettings>): void {
    const before = this.host;
    const { theme, locale, timeZone, refuses } = before;
    if (change.profile && change.profile !== before.profile) {
      this.host = { ...change, profile: change.profile, theme, locale, timeZone, refuses };
      return void this.replay();
    }
    const after = (this.host = { ...before, ...change });
    const session = this.timeline.player?.session;
    const changed = changedFields(contextFor(before), contextFor(after));
    if (Object.keys(changed).length > 0) session?.context.change(changed);
    if ("heights" in change) session?.context.setContainer(traitsFor(after).container);
    if ("refuses" in change) session?.setAnswers(after.refuses ? "refusal" : undefined);
  }

  async runChecks(): Promise<void> {
    const { connection, checker } = this;
    if (!connection || this.checking) return;
    const turn = this.#opened;
    const hosts = checker.allHosts ? PROFILES : [profileOf(this.host)];
    this.timeline.goLive();
    this.#checked = this.attempt(() =>
      checker.run(connection, hosts, this.container, () => this.#clearStage()),
    );
    await this.#checked;
    if (checker.report && turn === this.#opened) await this.replay();
  }

  async #mount(start: Start, arrival?: Arrival, reading?: Promise<void>): Promise<void> {
    const turn = ++this.#mounted;
    await Promise.all([this.#clearStage(), reading]);
    const { connection, plannedCall } = this;
    if (!connection || !plannedCall || turn !== this.#mounted || this.checking) return;
    const found = findView(connection.server.discovery, plannedCall.tool, traitsFor(this.host));
    this.problem = found.view ? undefined : { text: found.problem };
    if (found.view)
      start(this.#load(startPlay({ ...plannedCall, view: found.view, arrival }, this.#options(connection))));
    else this.timeline.live = new TraceCursor(connection.server.discovery);
  }

  async #readViewAgain(): Promise<void> {
    const [server, tool] = [this.connection?.server, this.selectedTool?.tool];
    if (!server || !tool || server.inPage || this.checking) return;
    await server.readViewAgain(tool);
    const changed = this.connection?.server === server && withChangedViews(this.connection);
    if (changed) this.#adopt(changed);
  }

  #catchUp(): Start {
    const { phase, playing, position } = this.timeline.playback;
    const paused = phase === "streaming" && !playing;
    return (player) => (paused ? player.streamTo(position) : player.finish());
  }

  #adopt(connection: Connection): void {
    this.connection = connection;
    this.checker.report = undefined;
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

  #options(connection: Connection): PlayOptions {
    const { server, consent, job } = connection;
    return {
      server,
      gate: new Gate(server, consent, { replay: false, mock: job.mock }),
      traits: traitsFor(this.host),
      context: contextFor(this.host),
      container: this.container,
      offline: job.offline,
      outside: outsideOf(this.questions, connection),
      onHang: this.removesHangingView ? undefined : (text) => (this.timeline.hang = text),
      onReload: () => void this.replay(this.#catchUp()),
      onChange: (playback) => (this.timeline.playback = playback),
    };
  }
}
