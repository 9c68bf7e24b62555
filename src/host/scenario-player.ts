import { EmptyResultSchema } from "@modelcontextprotocol/core";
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
import { haltOf, pictureOf, sentBy } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import { isReadOnly } from "../trace/tools";
import type { PictureLabel, Trace } from "../trace/trace";
import { atMost, delay } from "./delay";
import { deliverInput, deliverOutcome } from "./deliver";
import { Mount, type Kept, type MountOptions } from "./mount";
import { Pacer } from "./pacer";
import type { EmptyProxy } from "./sandbox/frame";
import type { Subject } from "./subject";

/** What all the mounts of a check share. */
export interface PlayOptions extends Pick<MountOptions, "container" | "gate" | "offline" | "ignore"> {
  /** The date at which every View's clock starts. */
  startDate: number;
  onMount?(recorder: Recorder): void;
}

/** A scenario's Trace, and what a scenario that follows it takes over. That may hold secrets, and so stays apart. */
export interface Played extends Pick<MountOptions, "kept" | "replayable"> {
  trace: Trace;
}

const RESIZE_BUDGET = 16;
/** A proxy that takes longer to let its View go is not used again. */
const EMPTYING_MS = 1000;
const HANDSHAKE_DELAY_MS = 500;
const MAX_CLICKS = 20;
const AFTER_CLICK_MS = 300;
const MAX_VIEW_TOOLS = 10;
const MAX_STREAM_SNAPSHOTS = 20;
/** Shifts a reseeded run by a little over a day, so that each field of a shown date changes. */
const SEED_SHIFT_MS = 90_061_001;
/** Real time for work that the probe cannot see, such as `import()`. Spent only on a View that seems stuck. */
const GRACE_MS = { local: 500, remote: 5000, poll: 50 };

/** After one of these there is no point in waiting for content. */
const EXPLAINS_BLANK = ["departure", "load-failure"];
/** The change is the very thing that such a scenario tests, so it excuses nothing. */
const ALTERED: Departure = {
  kind: "departure",
  affects: [],
  text: "Viewlab changed what the View is given.",
};

/** Plays one Scenario in a fresh mount. It hands back its proxy if that is fit for the next. */
export async function playMount(
  scenario: Scenario,
  subject: Subject,
  { container, gate, offline, ignore, startDate, onMount }: PlayOptions,
  { earlier, emptyProxy: usedProxy }: { earlier?: Played; emptyProxy?: EmptyProxy },
): Promise<Played & { emptyProxy?: EmptyProxy }> {
  const recorder = new Recorder(scenario.name);
  const { setting, reach, answers, startHeight, frozenFrame, seed = 0 } = scenario;
  Object.assign(container.style, { width: `${setting.container.width}px`, height: `${SCREEN_HEIGHT}px` });
  const mount = new Mount({
    ...{ container, gate, offline, ignore, recorder, setting, reach, answers },
    tool: subject.tool,
    view: subject.view,
    emptyProxy: usedProxy,
    kept: scenario.remounts && earlier?.kept,
    replayable: earlier?.replayable,
    manners: { cancellation: true, contextChanges: scenario.contextChanges ?? "changed-fields" },
    sizing: { startHeight, budget: RESIZE_BUDGET, frozen: frozenFrame },
    clock: { seed, startDate: startDate + seed * SEED_SHIFT_MS },
  });
  const player = new ScenarioPlayer(mount, new Pacer(mount, gate, recorder), scenario, subject, recorder);
  onMount?.(recorder);
  let emptying: Promise<EmptyProxy> | undefined;
  try {
    await player.play();
    if (!haltOf(recorder.trace)) emptying = mount.frame.removeView();
  } catch (error) {
    // A halt removes the View, which fails whatever step was under way.
    if (!haltOf(recorder.trace)) throw error;
  } finally {
    recorder.close();
    mount.remove();
  }
  const emptyProxy = await atMost(EMPTYING_MS, emptying);
  if (!emptyProxy) mount.frame.element.remove();
  return { trace: recorder.trace, kept: player.kept, replayable: mount.replayable, emptyProxy };
}

class ScenarioPlayer {
  kept?: Kept;
  #summarize?: (picture: Picture) => PictureSummary;
  #lastSummary?: { revision?: string; summary: PictureSummary };
  #releaseView?: () => void;
  #lastShown?: string;
  #streamSnapshots = 0;

  constructor(
    private readonly mount: Mount,
    private readonly pacer: Pacer,
    private readonly scenario: Scenario,
    private readonly subject: Subject,
    private readonly recorder: Recorder,
  ) {}

  async play(): Promise<void> {
    if (!(await this.#shakeHands()))
      return this.pacer.halt("no-handshake", "The View did not complete the handshake.");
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
    const { mount, pacer, recorder } = this;
    const { handshake } = this.scenario;
    let initialized = false;
    void mount.initialized.then(() => (initialized = true));
    const release = handshake && mount.frame.hold(() => handshake === "delayed" || initialized);
    const until = (holds: () => boolean): Promise<boolean> => this.#patiently(holds, handshake === "eager");

    // A second for each megabyte to parse.
    await pacer.watch(mount.probeReady, this.subject.view.html.length / 1000);
    if (handshake === "delayed") {
      await until(() => sentBy(recorder.trace, "view", "ui/initialize").length > 0);
      await pacer.wait(HANDSHAKE_DELAY_MS);
      release?.();
    }
    // In a real host the data is there sooner than the answer to anything that the View asks.
    this.#releaseView = release;
    return until(() => initialized);
  }

  async #patiently(holds: () => boolean, eager: boolean): Promise<boolean> {
    const within = async (ms: number): Promise<boolean> => {
      await this.pacer.wait(ms, { until: holds, eager });
      return holds();
    };
    return (await within(REPLY_WAIT_MS)) || this.#withGrace(() => within(GRACE_MS.poll));
  }

  async #perform(step: Step): Promise<unknown> {
    const { mount, pacer, subject, recorder } = this;
    switch (step.do) {
      case "wait":
        mount.sizer.catchUp();
        return pacer.wait(step.ms, step);
      case "partial":
        if (step.delta !== undefined) recorder.record({ kind: "delta", text: step.delta });
        return mount.sendPartial(step.arguments);
      case "input":
        return step.arguments ? mount.sendInput(step.arguments) : deliverInput(mount, subject, recorder);
      case "result":
        return step.result
          ? mount.bridge.sendToolResult(step.result)
          : deliverOutcome(mount, await mount.callTool(subject));
      case "cancel":
        return mount.cancel("The user stopped the call.");
      case "context":
        return mount.changeContext(step.change);
      case "display":
        return mount.setDisplayMode(step.mode);
      case "widen":
        return mount.setWidth(step.width);
      case "nudge":
        return mount.sizer.nudge();
      case "picture":
        return this.#recordPicture(step.label);
      case "picture-summary":
        return this.#recordSummary();
      case "question":
        return pacer.waitFor(this.#question(), REPLY_WAIT_MS);
      case "click-all":
        return this.#clickAll(step.except);
      case "type":
        await pacer.watch(mount.frame.probe.type());
        return pacer.wait(0);
      case "teardown":
        await pacer.waitFor(mount.tearDown(), REPLY_WAIT_MS);
        return (this.kept = await pacer.watch(mount.kept()));
    }
  }

  #takePicture(): Promise<Picture> {
    return this.pacer.watch(this.mount.frame.probe.picture(this.mount.theme));
  }

  async #recordPicture(label: PictureLabel): Promise<void> {
    const { pacer, recorder } = this;
    const before = pictureOf(recorder.trace, "waiting");
    const finished = (picture: Picture): boolean =>
      !isBlank(picture, before) && !busySign(picture, { waiting: before });

    let picture = await this.#takePicture();
    const expectsContent = label === "final" && this.scenario.steps.some((step) => step.do === "result");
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
    // Most partials change nothing, and a picture is the dearest part of a stream.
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

  /** For people to look at. It is taken only if the picture has changed, and says whether it was. */
  async #snapshot({ nodes, frameHeight }: Picture): Promise<boolean> {
    const shown = frameHeight + nodes.map(({ text, looks }) => text + looks).join();
    if (shown === this.#lastShown) return false;
    this.#lastShown = shown;
    await this.pacer.watch(this.mount.frame.probe.snapshot());
    return true;
  }

  async #clickAll(except: string[] = []): Promise<void> {
    for (let count = 0; count < MAX_CLICKS; count++) {
      const target = await this.pacer.watch(this.mount.frame.probe.nextControl());
      if (target === undefined) return;
      if (except.includes(target)) continue;
      this.recorder.record({ kind: "click", target });
      await this.pacer.watch(this.mount.frame.probe.click());
      await this.pacer.wait(AFTER_CLICK_MS);
    }
  }

  async #question(): Promise<unknown> {
    const { bridge } = this.mount;
    const useTools = async (): Promise<void> => {
      const tools = await this.mount.listViewTools();
      for (const { name, inputSchema } of tools.filter(isReadOnly).slice(0, MAX_VIEW_TOOLS)) {
        await bridge.callTool({ name, arguments: sampleArguments(inputSchema).arguments });
      }
    };
    const asked = ["ping", UNKNOWN_METHOD].map((method) => bridge.request({ method }, EmptyResultSchema));
    return Promise.allSettled([...asked, useTools()]);
  }

  /** Only code from a declared origin can be on its way unseen. Once code has failed, that is the likelier cause. */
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
