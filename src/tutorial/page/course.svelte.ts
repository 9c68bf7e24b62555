import { SvelteSet } from "svelte/reactivity";
import type { Files, Lesson } from "../lesson";
import { LESSONS } from "../lessons";
import { loadProgress, saveProgress, type Progress } from "../progress";

/** Tracks which lesson is open, and the learner's progress in each. */
export class Course {
  #progress = $state.raw(Object.fromEntries(LESSONS.map(({ slug }) => [slug, loadProgress(slug)])));
  lesson = $state.raw(this.#addressed());
  /** The lessons whose last change the browser refused to store. */
  readonly #unsaved = new SvelteSet<string>();
  readonly unsaved = $derived(this.#unsaved.has(this.lesson.slug));
  /** Whether the last change was a keystroke, in which case more may follow. */
  typing = false;
  /** Edits are compared as JSON text, so that reloading identical edits from storage does not replay the lesson. */
  readonly #editsJson = $derived(JSON.stringify(this.#progress[this.lesson.slug]?.edits));
  readonly edits: Progress["edits"] = $derived(JSON.parse(this.#editsJson));
  readonly files: Files = $derived({ ...this.lesson.files, ...this.edits });
  readonly previous = $derived(LESSONS[this.lesson.number - 2]);
  readonly next = $derived(LESSONS[this.lesson.number]);

  followAddress(): void {
    this.typing = false;
    this.lesson = this.#addressed();
  }

  /** Loads the progress that another tab has stored. */
  followStorage(): void {
    for (const { slug } of LESSONS) {
      const progress = this.#newest(slug);
      if (JSON.stringify(progress) === JSON.stringify(this.#progress[slug])) continue;
      this.typing = true;
      this.#progress = { ...this.#progress, [slug]: progress };
    }
  }

  isDone({ slug }: Lesson): boolean {
    return this.#progress[slug]?.done ?? false;
  }

  finish(): void {
    this.#keep({ done: true });
  }

  edit(name: string, text: string, { typed }: { typed: boolean }): void {
    this.typing = typed;
    const entries = Object.entries({ ...this.#newest(this.lesson.slug).edits, [name]: text });
    this.#keep({
      edits: Object.fromEntries(entries.filter(([key, value]) => value !== this.lesson.files[key])),
    });
  }

  reset(): void {
    this.typing = false;
    this.#keep({ done: false, edits: {} });
  }

  #keep(change: Partial<Progress>): void {
    const { slug } = this.lesson;
    const progress = { ...this.#newest(slug), ...change };
    this.#progress = { ...this.#progress, [slug]: progress };
    if (saveProgress(slug, progress)) this.#unsaved.delete(slug);
    else this.#unsaved.add(slug);
  }

  /**
   * Reads from storage, since another tab may have changed the progress, unless this tab has changes it could not
   * save.
   */
  #newest(slug: string): Progress {
    return this.#unsaved.has(slug) ? (this.#progress[slug] as Progress) : loadProgress(slug);
  }

  /** The lesson named in the URL, or else the first one that is not done. */
  #addressed(): Lesson {
    const named = LESSONS.find(({ slug }) => location.hash === `#${slug}`);
    const lesson = named ?? LESSONS.find((candidate) => !this.isDone(candidate)) ?? (LESSONS[0] as Lesson);
    if (!named) history.replaceState(null, "", `#${lesson.slug}`);
    return lesson;
  }
}
