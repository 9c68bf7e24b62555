import { delay } from "../../host/delay";
import { Playground } from "../../playground/state/playground.svelte";
import { setupFor } from "../../playground/state/setup";
import type { Recorder } from "../../trace/recorder";
import { grade, isGraded, UNGRADED, type Grade } from "../grade";
import type { Files, Lesson } from "../lesson";
import { CHOICES, endpointOf } from "../project";

/** Plays the learner's files on the stage, and grades them beside it. */
export class Exercise {
  readonly playground = new Playground();
  grade = $state.raw<Grade>(UNGRADED);
  /** Where the check mounts its Views. */
  checkContainer!: HTMLElement;
  /** Resolves once the newest files are on the stage. */
  opened: Promise<void> = Promise.resolve();
  readonly #isWatched: () => boolean;
  #aborter = new AbortController();
  #graded?: Promise<void>;

  constructor(isWatched: () => boolean) {
    this.#isWatched = isWatched;
  }

  /** Sets the host up as a lesson needs it. */
  prepare({ speed, height }: Lesson): void {
    const { playground } = this;
    playground.timeline.setSpeed(speed);
    playground.host = { ...playground.host, width: undefined, heights: height ? { height } : undefined };
  }

  /** Drops the verdict on the old files at once, and after a pause plays and grades the new ones. */
  run(lesson: Lesson, files: Files, pauseMs: number): void {
    this.#aborter.abort();
    this.#aborter = new AbortController();
    this.grade = UNGRADED;
    this.opened = this.#open(lesson, files, pauseMs, this.#aborter.signal);
  }

  /** Starts the stream only if the stage is visible. Otherwise it waits at its start. */
  playIfWatched(): void {
    const { player } = this.playground.timeline;
    if (player?.playback.position === 0 && this.#isWatched()) player.play();
  }

  async #open(lesson: Lesson, files: Files, pauseMs: number, signal: AbortSignal): Promise<void> {
    await delay(pauseMs);
    if (signal.aborted) return;
    // All Views share a process, so one that hangs must be gone before the next is mounted.
    await Promise.all([this.playground.timeline.unload(), this.#graded]);
    if (signal.aborted) return;
    if (isGraded(lesson)) this.#graded = this.#grade(lesson, files, signal);
    const { playground } = this;
    const setup = setupFor({ kind: "html", name: "view.html", html: files["view.html"] }, CHOICES);
    await playground.attempt(() =>
      playground.open(setup, { endpoint: endpointOf(files), offline: true }, () => this.playIfWatched()),
    );
  }

  /**
   * A hang in the check may be the fault of the View on the stage, or of a busy machine. So the files are then
   * graded again with the stage empty, and if nothing hangs this time, the View goes back on the stage.
   */
  async #grade(lesson: Lesson, files: Files, signal: AbortSignal): Promise<void> {
    const hung = new AbortController();
    await this.#gradeOnce(lesson, files, AbortSignal.any([signal, hung.signal]), () => hung.abort());
    if (!hung.signal.aborted || signal.aborted) return;
    let hangsAgain = false;
    await this.#gradeOnce(lesson, files, signal, () => (hangsAgain = true));
    if (!hangsAgain && !signal.aborted) await this.playground.replay(() => this.playIfWatched());
  }

  async #gradeOnce(lesson: Lesson, files: Files, signal: AbortSignal, onHang: () => void): Promise<void> {
    const onMount = (recorder: Recorder): unknown =>
      recorder.subscribe((event) => {
        if (event.kind !== "halt" || event.cause !== "hang") return;
        // The browser ends the stuck process only once no frame is left in it.
        this.playground.timeline.player?.session.guard.halt("hang", event.text);
        onHang();
      });
    const onChange = (changed: Grade): unknown => (this.grade = changed);
    await grade(lesson, files, { container: this.checkContainer, signal, onMount, onChange });
  }
}
