import type { Tool } from "@modelcontextprotocol/client";
import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Progress } from "../check/check";
import { plan, planCalls, type PlannedCall, type PlannedTool } from "../check/plan";
import { Gate, type Consent } from "../host/gate";
import { startPlay } from "../host/live-play";
import type { Arrival, LivePlayer, Playback } from "../host/live-player";
import { Server } from "../host/server";
import { SPEC_PROFILE } from "../profiles/profile";
import { SPEC_TRAITS } from "../profiles/traits";
import { messageOf } from "../recording/json";
import { repaceCall, SYNTHESIZED, type Pace } from "../recording/pace";
import type { Recording } from "../recording/recording";
import type { Report } from "../report/report";
import type { Job } from "../targets/job";
import type { Relay } from "../targets/relay";
import { choicesOf, endpointOf } from "../targets/target";
import type { Recorder } from "../trace/recorder";
import type { TraceEvent } from "../trace/trace";
import { findView } from "../trace/view-resource";

/** A View that never replies must not hold up the next one. */
const HURRIED_TEARDOWN_MS = 1000;
const STOPPED: Playback = { phase: "closed", playing: false, position: 0 };

function atPace(planned: PlannedCall | undefined, pace: Pace | undefined): PlannedCall | undefined {
  if (!planned || !pace) return planned;
  const call = repaceCall(planned.call, pace);
  return { ...planned, call, input: { ...planned.input, ...SYNTHESIZED, deltas: call.deltas.length } };
}

/** The playground's state: one server, the View that is playing, and the last check. */
export class Workbench {
  job = $state.raw<Job>();
  tools = $state.raw<PlannedTool[]>([]);
  selected = $state.raw<PlannedTool>();
  /** Cuts and times the playing call anew. Checks keep to the call as it is. */
  pace = $state<Pace>();
  readonly playing = $derived(atPace(this.selected?.calls[0], this.pace));
  player = $state.raw<LivePlayer>();
  playback = $state.raw<Playback>({ ...STOPPED, phase: "handshake" });
  events = $state.raw<TraceEvent[]>([]);
  checking = $state.raw<{ progress?: Progress; stop(): void }>();
  report = $state.raw<Report>();
  problem = $state<string>();
  /** Slower than life, so that there is time to watch. */
  speed = $state(0.25);
  theme = $state<McpUiTheme>(matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  /** Where Views are mounted. The stage sets it. */
  container!: HTMLElement;

  readonly #consent: Consent;
  #server?: Server;
  #followed?: Recorder;
  #offline = false;

  constructor(consent: Consent) {
    this.#consent = consent;
  }

  /** Connects to a job's server and plays its first tool. Anything that goes wrong becomes the `problem`. */
  async open(loadJob: () => Job | Promise<Job>, relay?: Relay): Promise<void> {
    try {
      const job = await loadJob();
      const server = await Server.connect(endpointOf(job, relay));
      this.tools = await plan(server, await choicesOf(job));
      this.job = job;
      void this.#server?.close();
      this.#server = server;
      this.#offline = job.offline;
      this.report = undefined;
      await this.replay(this.tools[0]);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  /** Every tool that the server lists, with a View or without. */
  get serverTools(): Tool[] {
    return this.#server?.tools ?? [];
  }

  /** Plays a Recording into the tool that its first call names, or else the selected one. Checks then use it too. */
  async play(recording: Recording, arrival?: Arrival): Promise<void> {
    const planned = this.checking ? undefined : this.#adopt(recording);
    if (!planned) return;
    if (arrival) this.pace = undefined;
    await this.replay(planned, arrival);
    // Only then is the number of deltas known.
    void arrival?.ended.then(() => this.selected === planned && (this.selected = this.#adopt(recording)));
  }

  #adopt(recording: Recording): PlannedTool | undefined {
    const replaced = this.tools.find(({ tool }) => tool.name === recording.calls[0]?.name) ?? this.selected;
    if (!replaced || !this.job) return undefined;
    const choices = { recording, result: this.job.choices.result };
    const planned = { ...replaced, calls: planCalls(replaced.tool, choices) };
    this.job = { ...this.job, choices };
    this.tools = this.tools.map((other) => (other === replaced ? planned : other));
    this.report = undefined;
    return planned;
  }

  async replay(planned = this.selected, arrival?: Arrival): Promise<void> {
    await this.#clearStage();
    this.selected = planned;
    const [server, call] = [this.#server, this.playing];
    if (!server || !planned || !call) return;

    const found = findView(server.discovery, planned.tool);
    this.problem = found.view ? undefined : found.problem;
    if (!found.view) return;
    this.player = startPlay(
      { ...call, view: found.view, arrival },
      {
        server,
        traits: SPEC_TRAITS,
        context: { theme: this.theme },
        container: this.container,
        gate: new Gate(server, this.#consent, { replay: false }),
        offline: this.#offline,
        onChange: (playback) => (this.playback = playback),
      },
    );
    this.#follow(this.player.recorder);
    this.player.speed = this.speed;
    this.player.play();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.player) this.player.speed = speed;
  }

  toggleTheme(): void {
    this.theme = this.theme === "dark" ? "light" : "dark";
    this.player?.mount.changeContext({ theme: this.theme });
  }

  async runChecks(): Promise<void> {
    const server = this.#server;
    if (!server || this.checking) return;
    const aborter = new AbortController();
    const stop = (): void => aborter.abort(new Error("The checks were stopped."));
    this.checking = { stop };
    this.report = undefined;
    try {
      const [{ check }, { RULES }] = await Promise.all([
        import("../check/check"),
        import("../rules/catalogue"),
        this.#clearStage(),
      ]);
      this.report = await check({
        server,
        tools: this.tools,
        rules: RULES,
        hosts: [SPEC_PROFILE],
        container: this.container,
        consent: this.#consent,
        offline: this.#offline,
        onProgress: (progress) => (this.checking = { progress, stop }),
        signal: aborter.signal,
      });
    } catch (error) {
      this.problem = messageOf(error);
    } finally {
      this.checking = undefined;
    }
    if (this.report) await this.replay();
  }

  async #clearStage(): Promise<void> {
    const leaving = this.player;
    await leaving?.tearDown(HURRIED_TEARDOWN_MS);
    // Also whatever was started while that one was leaving.
    for (const player of [leaving, this.player]) player?.remove();
    this.player = undefined;
    this.playback = STOPPED;
  }

  /** Shows new events once a frame, so that a fast stream costs one update and not hundreds. */
  #follow(recorder: Recorder): void {
    let due = false;
    const show = (): void => {
      due = false;
      if (this.#followed === recorder)
        this.events = recorder.trace.events.filter(({ kind }) => kind !== "snapshot");
    };
    this.#followed = recorder;
    recorder.subscribe(() => {
      if (!due) requestAnimationFrame(show);
      due = true;
    });
    show();
  }
}
