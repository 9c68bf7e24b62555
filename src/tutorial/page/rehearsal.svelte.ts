import { Playground } from "../../playground/state/playground.svelte";
import { setupFor } from "../../playground/state/setup";
import { grade, UNGRADED, type Grade } from "../grade";
import type { Files, Lesson } from "../lesson";
import { CHOICES, endpointOf } from "../project";

/** Plays the learner's files on the stage, and grades them beside it. */
export class Rehearsal {
  readonly playground = new Playground();
  grade = $state.raw<Grade>(UNGRADED);
  /** Where the check mounts its Views. */
  checkContainer!: HTMLElement;
  readonly #isWatched: () => boolean;
  #aborter = new AbortController();
  #graded?: Promise<void>;

  constructor(isWatched: () => boolean) {
    this.#isWatched = isWatched;
    // All Views share a process, so one that hangs on the stage would hold up the grading.
    this.playground.removesHangingView = true;
  }

  /** Sets the host up as a lesson needs it. */
  prepare({ speed, height }: Lesson): void {
    const { playground } = this;
    playground.timeline.setSpeed(speed);
    playground.host = { ...playground.host, width: undefined, heights: height ? { height } : undefined };
  }

  /** The files have changed, so the verdict on the old ones no longer counts. */
  forget(): void {
    this.#aborter.abort();
    this.grade = UNGRADED;
  }

  async run(lesson: Lesson, files: Files): Promise<void> {
    this.forget();
    const { signal } = (this.#aborter = new AbortController());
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

  /** A stream that nobody can see waits at its start. */
  playIfWatched(): void {
    const { player } = this.playground.timeline;
    if (player?.playback.position === 0 && this.#isWatched()) player.play();
  }

  async #grade(lesson: Lesson, files: Files, signal: AbortSignal): Promise<void> {
    await grade(lesson, files, {
      container: this.checkContainer,
      signal,
      onChange: (changed) => (this.grade = changed),
    });
  }
}

export function isGraded({ rules, checksAll }: Lesson): boolean {
  return checksAll || rules.length > 0;
}
