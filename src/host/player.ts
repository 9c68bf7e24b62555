import { declaresResources } from "../profiles/csp";
import type { Profile } from "../profiles/profile";
import { sampleArguments } from "../recording/sample-arguments";
import { REPLY_WAIT_MS, type Scenario, type Step } from "../scenarios/scenario";
import { busySign } from "../trace/busy";
import { isBlank, type Picture } from "../trace/picture";
import { eventsOf, haltOf, pictureOf } from "../trace/queries";
import { Recorder } from "../trace/recorder";
import { isReadOnly } from "../trace/tools";
import type { PictureLabel, Trace } from "../trace/trace";
import { deliverInput, deliverResult } from "./deliver";
import type { Gate } from "./gate";
import { Mount } from "./mount";
import { Pacer } from "./pacer";
import type { Server } from "./server";
import type { Subject } from "./subject";

/** What all the mounts of a check share. */
export interface Venue {
  container: HTMLElement;
  server: Server;
  gate: Gate;
  profile: Profile;
  offline: boolean;
  /** The date at which every View's clock starts. */
  startDate: number;
}

const RESIZE_BUDGET = 16;
const MAX_CLICKS = 20;
const AFTER_CLICK_MS = 300;
const MAX_VIEW_TOOLS = 10;
/** Shifts a reseeded run by a little over a day, so that each field of a shown date changes. */
const SEED_SHIFT_MS = 90_061_001;
/** Real time for work that the probe cannot see, such as `import()`. Spent only on a View that seems stuck. */
const GRACE_MS = { local: 500, remote: 5000, poll: 50 };

/** Plays one Scenario in a fresh mount. */
export async function play(scenario: Scenario, subject: Subject, venue: Venue): Promise<Trace> {
  const recorder = (venue.server.recorder = new Recorder(scenario.name));
  const { startHeight, capped } = scenario.frame;
  const seed = scenario.seed ?? 0;
  const mount = new Mount({
    ...venue,
    ...subject,
    recorder,
    reach: scenario.reach,
    sizing: {
      startHeight,
      maxHeight: capped ? venue.profile.container.maxHeight : undefined,
      budget: RESIZE_BUDGET,
    },
    policy: { offline: venue.offline, allowances: scenario.allowances },
    clock: { seed, startDate: venue.startDate + seed * SEED_SHIFT_MS },
  });
  try {
    await new Player(mount, new Pacer(mount, venue.gate, recorder), subject, recorder).play(scenario.steps);
  } catch (error) {
    // A halt removes the View, which fails whatever step was under way.
    if (!haltOf(recorder.trace)) throw error;
  } finally {
    mount.remove();
  }
  return recorder.trace;
}

class Player {
  constructor(
    private readonly mount: Mount,
    private readonly pacer: Pacer,
    private readonly subject: Subject,
    private readonly recorder: Recorder,
  ) {}

  async play(steps: Step[]): Promise<void> {
    const { mount, pacer } = this;
    // A second for each megabyte to parse.
    await pacer.watch(mount.probeReady, this.subject.view.html.length / 1000);
    const shook =
      (await pacer.waitFor(mount.initialized, 0)) ||
      (await pacer.waitFor(mount.initialized, REPLY_WAIT_MS)) ||
      (await this.#withGrace(() => pacer.waitFor(mount.initialized, GRACE_MS.poll)));
    if (!shook) return pacer.halt("no-handshake", "The View did not complete the handshake.");
    for (const step of steps) await this.#perform(step);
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
        return deliverInput(mount, subject, recorder);
      case "result":
        return deliverResult(mount, subject, recorder);
      case "look":
        return this.#look(step.label);
      case "nudge":
        return mount.sizer.nudge();
      case "click-all":
        return this.#clickAll();
      case "use-view-tools":
        return pacer.waitFor(this.#useViewTools(), REPLY_WAIT_MS);
      case "teardown":
        return pacer.waitFor(mount.tearDown(), REPLY_WAIT_MS);
    }
  }

  async #look(label: PictureLabel): Promise<void> {
    const { mount, pacer, recorder } = this;
    const take = (): Promise<Picture> => pacer.watch(mount.frame.probe.look());
    const before = pictureOf(recorder.trace, "waiting");
    const finished = (picture: Picture): boolean => !isBlank(picture, before) && !busySign(picture, before);

    let picture = await take();
    const mayBeImporting =
      declaresResources(this.subject.view.meta.csp) && eventsOf(recorder.trace, "caveat").length === 0;
    if (label === "final" && mayBeImporting && !finished(picture)) {
      await this.#withGrace(async () => {
        await pacer.wait(GRACE_MS.poll);
        return finished((picture = await take()));
      });
    }
    recorder.record({ kind: "picture", label, picture });
  }

  async #clickAll(): Promise<void> {
    for (let count = 0; count < MAX_CLICKS; count++) {
      const target = await this.pacer.watch(this.mount.frame.probe.nextControl());
      if (target === undefined) return;
      this.recorder.record({ kind: "click", target });
      await this.pacer.watch(this.mount.frame.probe.click());
      await this.pacer.wait(AFTER_CLICK_MS);
    }
  }

  async #useViewTools(): Promise<void> {
    const tools = await this.mount.listViewTools();
    for (const { name, inputSchema } of tools.filter(isReadOnly).slice(0, MAX_VIEW_TOOLS)) {
      await this.mount.bridge.callTool({ name, arguments: sampleArguments(inputSchema).arguments });
    }
  }

  async #withGrace(succeeds: () => Promise<boolean>): Promise<boolean> {
    const deadline =
      performance.now() + (declaresResources(this.subject.view.meta.csp) ? GRACE_MS.remote : GRACE_MS.local);
    while (performance.now() < deadline) {
      await new Promise((resolve) => setTimeout(resolve, GRACE_MS.poll));
      if (await succeeds()) return true;
    }
    return false;
  }
}
