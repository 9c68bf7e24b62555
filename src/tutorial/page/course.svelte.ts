import type { Files, Lesson } from "../lesson";
import { LESSONS } from "../lessons";
import { loadProgress, saveProgress, type Progress } from "../progress";

/** Which lesson is open, and what the learner has made of each. */
export class Course {
  #progress = $state.raw(Object.fromEntries(LESSONS.map(({ slug }) => [slug, loadProgress(slug)])));
  lesson = $state.raw(this.#addressed());
  /** The browser refused to store the last change. */
  unsaved = $state(false);
  /** The last change was a keystroke, so more may follow. */
  typing = false;
  readonly edits = $derived(this.#progress[this.lesson.slug]?.edits);
  readonly files: Files = $derived({ ...this.lesson.files, ...this.edits });
  readonly previous = $derived(LESSONS[this.lesson.number - 2]);
  readonly next = $derived(LESSONS[this.lesson.number]);

  followAddress(): void {
    this.typing = false;
    this.lesson = this.#addressed();
  }

  isDone({ slug }: Lesson): boolean {
    return this.#progress[slug]?.done ?? false;
  }

  finish(): void {
    this.#keep({ done: true });
  }

  edit(name: string, text: string, { typed }: { typed: boolean }): void {
    this.typing = typed;
    const entries = Object.entries({ ...this.edits, [name]: text });
    this.#keep({
      edits: Object.fromEntries(entries.filter(([key, value]) => value !== this.lesson.files[key])),
    });
  }

  reset(): void {
    this.typing = false;
    this.#keep({ edits: {} });
  }

  #keep(change: Partial<Progress>): void {
    const { slug } = this.lesson;
    const progress = { ...(this.#progress[slug] as Progress), ...change };
    this.#progress = { ...this.#progress, [slug]: progress };
    this.unsaved = !saveProgress(slug, progress);
  }

  /** Without a lesson in the address, the first that is not done. */
  #addressed(): Lesson {
    const named = LESSONS.find(({ slug }) => location.hash === `#${slug}`);
    const lesson = named ?? LESSONS.find((candidate) => !this.isDone(candidate)) ?? (LESSONS[0] as Lesson);
    if (!named) history.replaceState(null, "", `#${lesson.slug}`);
    return lesson;
  }
}
