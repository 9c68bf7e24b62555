import { EmptyResultSchema } from "@modelcontextprotocol/core";
import probeSource from "../probe/check-probe.ts?guest";
import type { ProbeApi } from "../probe/link";
import { declaresResources } from "../profiles/csp";
import { sampleArguments } from "../recording/sample-arguments";
import {
  REPLY_WAIT_MS,
  SCREEN_HEIGHT,
  UNKNOWN_METHOD,
  type Scenario,
  type Step,
} from "../scenarios/scenario";
import { busySign } from "../trace/busy";
import type { Departure } from "../trace/departure";
import { isBlank, type Picture } from "../trace/picture";
import { summarizer, type PictureSummary } from "../trace/picture-summary";
import { haltOf, pictureOf } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import { isReadOnly } from "../trace/tools";
import type { PictureLabel, Trace } from "../trace/trace";
import type { Remote } from "../values/line";
import { Actor } from "./actor";
import { delay } from "./delay";
import { admittedFrames } from "./foreign-frames";
import { Pacer } from "./pacer";
import type { ProxyFrame } from "./sandbox/proxy-frame";
import { Session, type Kept, type SessionOptions } from "./session";
import type { Subject } from "./subject";
import { Writes, type SentWrites } from "./writes";

/** What all the mounts of a check share. */
export interface PlayOptions extends Pick<
  SessionOptions,
  "container" | "gate" | "offline" | "ignore" | "spare" | "browser"
> {
  /** The date at which every View's clock starts. */
  startDate: number;
  /** Play the mount to its end even if the dev server asks for a reload. */
  ignoresReloads?: boolean;
  onMount?(recorder: Recorder, container: HTMLElement): void;
  /** Called when the scenario has been played to its end. The View stays mounted until this resolves. */
  beforeRemoval?(trace: Trace): Promise<void>;
}

/**
 * A scenario's Trace, and the state that a later scenario inherits. That state may hold secrets, so it is
 * kept out of the Trace.
 */
export interface Played extends Pick<SessionOptions, "kept" | "replayable"> {
  trace: Trace;
  /** Where the View was mounted. */
  container?: HTMLElement;
  /** The scenario that this one came after. */
  earlier?: Played;
  /** The mount was cut short, because the dev server said that the View's code was out of date. */
  outdated?: boolean;
  /** The mount's proxy, if the View's next mount may use it. */
  spare?: ProxyFrame;
}

/** What earlier mounts have done. */
export interface History {
  /** The scenario that this one comes after. */
  earlier?: Played;
  /** The writes of this call. */
  sent: SentWrites;
  /** The keys of the read-only calls that exploring has triggered in this View. */
  reads: Set<string>;
}

const RESIZE_BUDGET = 16;
const HANDSHAKE_DELAY_MS = 500;
const MAX_VIEW_TOOLS = 10;
const MAX_STREAM_SNAPSHOTS = 20;
/** Shifts a reseeded run by a little over a day, so that each field of a shown date changes. */
const SEED_SHIFT_MS = 90_061_001;
/** Real time for work that the probe cannot see, such as `import()`. Spent only on a View that seems stuck. */
const GRACE_MS = { local: 500, remote: 5000, poll: 50 };

/** These events explain why a View is blank, so after one there is no point in waiting for content. */
const EXPLAINS_BLANK = ["departure", "load-failure"];
/**
 * Records that a scenario altered the View's data. That is what the scenario tests, so it affects no verdict.
 */
const ALTERED: Departure = {
  kind: "departure",
  affects: [],
  text: "Viewlab changed what the View is given.",
};

/** Plays one Scenario in a fresh mount. */
export async function playMount(
  scenario: Scenario,
  subject: Subject,
  {
    container,
    gate,
    offline,
    ignore,
    spare,
    browser,
    startDate,
    ignoresReloads,
    onMount,
    beforeRemoval,
  }: PlayOptions,
  { earlier, sent, reads }: History,
): Promise<Played> {
  const recorder = new Recorder(scenario.name);
  const { setting, reach, answers, startHeight, frozenFrame, seed = 0 } = scenario;
  const writes = new Writes(sent);
  const frameDomains = reach === "consented" ? await admittedFrames(setting.domains, gate, writes) : [];
  Object.assign(container.style, { width: `${setting.container.width}px`, height: `${SCREEN_HEIGHT}px` });
  let outdated = false;
  function onReload(): void {
    outdated = true;
    session.guard.halt("navigation", "The dev server asked for a reload.");
  }
  const session: Session = new Session(subject, {
    ...{ container, gate, offline, ignore, recorder, setting, reach, answers, writes, frameDomains },
    probeSource,
    tellsOriginUse: true,
    spare,
    browser,
    onReload: ignoresReloads ? undefined : onReload,
    kept: scenario.remounts && earlier?.kept,
    replayable: earlier?.replayable,
    // The host's other traits are already built into the scenario's steps.
    traits: { cancellation: true, contextChanges: scenario.contextChanges ?? "changed-fields" },
    sizing: { startHeight, budget: RESIZE_BUDGET, frozen: frozenFrame },
    clock: { seed, startDate: startDate + seed * SEED_SHIFT_MS },
  });
  const player = new ScenarioPlayer(
    session,
    new Pacer(session, gate, recorder),
    scenario,
    subject,
    recorder,
    reads,
  );
  onMount?.(recorder, container);
  session.attach();
  let vacated: Promise<ProxyFrame | undefined>;
  try {
    await Promise.race([session.guard.halted, player.play()]);
    if (beforeRemoval) await recorder.completed().then(() => beforeRemoval(recorder.trace));
  } catch (error) {
    // A halt removes the View, which fails whatever step was under way.
    if (!haltOf(recorder.trace)) throw error;
  } finally {
    player.actor.recordExploration();
    recorder.close();
    vacated = session.vacate();
  }
  await recorder.completed();
  return {
    container,
    spare: await vacated,
    trace: recorder.trace,
    kept: player.kept,
    replayable: session.replayable,
    earlier,
    outdated,
  };
}

class ScenarioPlayer {
  kept?: Kept;
  readonly actor: Actor;
  #summarize?: (picture: Picture) => PictureSummary;
  #lastSummary?: { revision?: string; summary: PictureSummary };
  #releaseView?: () => void;
  #lastShown?: string;
  #streamSnapshots = 0;

  constructor(
    private readonly session: Session,
    private readonly pacer: Pacer,
    private readonly scenario: Scenario,
    private readonly subject: Subject,
    private readonly recorder: Recorder,
    reads: History["reads"],
  ) {
    this.actor = new Actor({
      session,
      pacer,
      recorder,
      reads,
      recordScreen: () => this.#recordPicture("screen"),
    });
  }

  async play(): Promise<void> {
    if (!(await this.#shakeHands()))
      return this.session.guard.halt("no-handshake", "The View did not complete the handshake.");
    const { steps, answers } = this.scenario;
    const altered = steps.some(
      (step) => (step.do === "input" && step.arguments) || (step.do === "result" && step.result),
    );
    if (altered || answers) this.recorder.record(ALTERED);
    for (const step of steps) {
      if (step.do === "wait") this.#releaseView?.();
      await this.#perform(step);
    }
  }

  async #shakeHands(): Promise<boolean> {
    const { session, pacer } = this;
    const { handshake } = this.scenario;
    const release =
      handshake && session.frame.hold(() => handshake === "delayed" || session.handshake.isDone);
    const until = (holds: () => boolean): Promise<boolean> => this.#patiently(holds, handshake === "eager");

    await session.probeReady;
    if (handshake === "delayed") {
      await until(() => session.handshake.wasBegun || session.handshake.isDone);
      await pacer.wait(HANDSHAKE_DELAY_MS);
      release?.();
    }
    // Keep holding the View's messages. In a real host, the data arrives before the answer to any of its
    // requests.
    this.#releaseView = release;
    return until(() => session.handshake.isDone);
  }

  async #patiently(holds: () => boolean, eager: boolean): Promise<boolean> {
    const within = async (ms: number): Promise<boolean> => {
      await this.pacer.wait(ms, { until: holds, eager });
      return holds();
    };
    return (await within(REPLY_WAIT_MS)) || this.#withGrace(() => within(GRACE_MS.poll));
  }

  async #perform(step: Step): Promise<unknown> {
    const { session, pacer, recorder } = this;
    switch (step.do) {
      case "wait":
        session.context.sizer.catchUp();
        return pacer.wait(step.ms, step);
      case "partial":
        if (step.delta !== undefined) recorder.record({ kind: "delta", text: step.delta });
        return session.sendPartial(step.arguments);
      case "input":
        return session.sendInput(step.arguments);
      case "result":
        return session.sendOutcome(step.result ? { result: step.result } : await session.callTool());
      case "cancel":
        return session.cancel();
      case "context":
        return session.context.change(step.change);
      case "display":
        return session.context.setDisplayMode(step.mode);
      case "widen":
        return session.context.setWidth(step.width);
      case "nudge":
        return session.context.sizer.nudge();
      case "picture":
        return this.#recordPicture(step.label);
      case "picture-summary":
        return this.#recordSummary();
      case "question":
        return pacer.waitFor(this.#question(), REPLY_WAIT_MS);
      case "act":
        return this.actor.perform(step);
      case "explore":
        return this.actor.explore(step);
      case "type":
        session.cutOff();
        await this.#probe.type();
        return pacer.wait(0);
      case "teardown":
        return this.#tearDown(step.busyMs);
    }
  }

  async #tearDown(busyMs?: number): Promise<void> {
    const { session, pacer } = this;
    const replied = session.tearDown();
    if (busyMs) {
      const release = session.frame.hold(() => true);
      await pacer.wait(busyMs);
      release();
    }
    await pacer.waitFor(replied, REPLY_WAIT_MS);
    this.kept = await session.kept();
  }

  #takePicture(): Promise<Picture> {
    return this.#probe.picture(this.session.context.theme);
  }

  async #recordPicture(label: PictureLabel): Promise<void> {
    const { pacer, recorder } = this;
    const before = pictureOf(recorder.trace, "waiting");
    const finished = (picture: Picture): boolean =>
      !isBlank(picture, before) && !busySign(picture, { waiting: before });

    let picture = await this.#takePicture();
    const expectsContent =
      label === "final" &&
      this.scenario.steps.some((step) => step.do === "result") &&
      !this.scenario.steps.some((step) => step.do === "explore");
    if (
      expectsContent &&
      this.#mayImport &&
      !finished(picture) &&
      !recorder.trace.events.some(({ kind }) => EXPLAINS_BLANK.includes(kind))
    ) {
      await this.#withGrace(async () => {
        await pacer.wait(GRACE_MS.poll);
        return finished((picture = await this.#takePicture()));
      });
    }
    await this.#snapshot(picture);
    recorder.record({ kind: "picture", label, picture });
  }

  async #recordSummary(): Promise<void> {
    const { trace } = this.recorder;
    const { revision } = this.pacer;
    // Most partials change nothing, and a picture is the most expensive part of a stream.
    if (revision !== undefined && revision === this.#lastSummary?.revision)
      return this.recorder.record({ kind: "picture-summary", ...this.#lastSummary.summary });
    const picture = await this.#takePicture();
    this.#summarize ??= summarizer(
      pictureOf(trace, "waiting") ?? picture,
      pictureOf(trace, "later") ?? picture,
    );
    const summary = this.#summarize(picture);
    this.#lastSummary = { revision, summary };
    const suspect = summary.placeholders.length + summary.errors.length > 0;
    if (this.#streamSnapshots < MAX_STREAM_SNAPSHOTS * (suspect ? 2 : 1) && (await this.#snapshot(picture)))
      this.#streamSnapshots++;
    this.recorder.record({ kind: "picture-summary", ...summary });
  }

  /**
   * Takes a snapshot for people to look at, but only if the picture has changed. Returns whether it took one.
   */
  async #snapshot({ nodes, frameHeight }: Picture): Promise<boolean> {
    const shown = frameHeight + nodes.map(({ text, looks }) => text + looks).join();
    if (shown === this.#lastShown) return false;
    this.#lastShown = shown;
    await this.#probe.snapshot();
    return true;
  }

  async #question(): Promise<unknown> {
    const { bridge, handshake } = this.session;
    if (handshake.wasSkipped) return undefined;
    const useTools = async (): Promise<void> => {
      const tools = await this.session.listViewTools();
      for (const { name, inputSchema } of tools.filter(isReadOnly).slice(0, MAX_VIEW_TOOLS)) {
        await bridge.callTool({ name, arguments: sampleArguments(inputSchema).arguments });
      }
    };
    const asked = ["ping", UNKNOWN_METHOD].map((method) => bridge.request({ method }, EmptyResultSchema));
    return Promise.allSettled([...asked, useTools()]);
  }

  get #probe(): Remote<ProbeApi> {
    return this.session.frame.probe.remote;
  }

  /**
   * Whether the View may be loading code that the probe cannot see. That needs a declared origin. If some
   * code has already failed, that failure is the likelier reason why the View seems stuck.
   */
  get #mayImport(): boolean {
    const failed = this.recorder.trace.events.some(
      (event) => event.kind === "error" || (event.kind === "load-failure" && event.asset === "script"),
    );
    return !failed && declaresResources(this.subject.view.meta.csp);
  }

  async #withGrace(succeeds: () => Promise<boolean>): Promise<boolean> {
    const deadline = performance.now() + (this.#mayImport ? GRACE_MS.remote : GRACE_MS.local);
    while (performance.now() < deadline) {
      await delay(GRACE_MS.poll);
      if (await succeeds()) return true;
    }
    return false;
  }
}
