import type { McpUiTheme } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Progress } from "../check/check";
import { plan, type PlannedTool } from "../check/plan";
import { Gate, type Consent } from "../host/gate";
import { LivePlayer, type Playback } from "../host/live-player";
import { Server } from "../host/server";
import { specProfile } from "../profiles/spec";
import { messageOf } from "../recording/json";
import type { Report } from "../report/report";
import type { Job } from "../targets/job";
import type { Relay } from "../targets/relay";
import { choicesOf, endpointOf } from "../targets/target";
import { Recorder } from "../trace/recorder";
import type { TraceEvent } from "../trace/trace";
import { findView } from "../trace/view-resource";

const START_HEIGHT = 150;
/** A View that never replies must not hold up the next one. */
const HURRIED_TEARDOWN_MS = 1000;
const STOPPED: Playback = { phase: "closed", playing: false, position: 0 };

/** The playground's state: one server, the View that is playing, and the last check. */
export class Workbench {
  job = $state.raw<Job>();
  tools = $state.raw<PlannedTool[]>([]);
  selected = $state.raw<PlannedTool>();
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

  async replay(planned = this.selected): Promise<void> {
    await this.#clearStage();
    const [server, call] = [this.#server, planned?.calls[0]];
    if (!server || !planned || !call) return;
    this.selected = planned;
    const recorder = (server.recorder = new Recorder("live", server.discovery));
    this.#follow(recorder);

    const found = findView(server.discovery, planned.tool);
    this.problem = found.view ? undefined : found.problem;
    if (!found.view) return;
    const subject = { ...call, view: found.view };
    const options = {
      ...subject,
      container: this.container,
      profile: specProfile,
      gate: new Gate(server, this.#consent, { replay: false }),
      recorder,
      reach: "consented" as const,
      sizing: { startHeight: START_HEIGHT, maxHeight: specProfile.container.maxHeight },
      policy: { offline: this.#offline },
      context: { theme: this.theme },
    };
    this.player = new LivePlayer(subject, options, (playback) => (this.playback = playback));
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
      if (this.#followed === recorder) this.events = [...recorder.trace.events];
    };
    this.#followed = recorder;
    recorder.subscribe(() => {
      if (!due) requestAnimationFrame(show);
      due = true;
    });
    show();
  }
}
