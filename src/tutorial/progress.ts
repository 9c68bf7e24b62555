import * as z from "zod";

const progressSchema = z.object({
  version: z.literal(1),
  done: z.boolean(),
  /** The files that the learner has changed, by name. */
  edits: z.record(z.string(), z.string()),
});

export type Progress = Omit<z.infer<typeof progressSchema>, "version">;

// Each lesson has its own key, so that two tabs do not overwrite each other. Progress is in localStorage because
// IndexedDB can lose a write that is made as the page closes.
const keyOf = (slug: string): string => `viewlab-tutorial/${slug}`;

/** Progress that is unreadable or in another format counts as a lesson that has not been started. */
export function loadProgress(slug: string): Progress {
  try {
    const { done, edits } = progressSchema.parse(JSON.parse(localStorage.getItem(keyOf(slug)) ?? ""));
    return { done, edits };
  } catch {
    return { done: false, edits: {} };
  }
}

/** Returns whether the browser stored the progress. */
export function saveProgress(slug: string, progress: Progress): boolean {
  try {
    localStorage.setItem(keyOf(slug), JSON.stringify({ version: 1, ...progress }));
    return true;
  } catch {
    return false;
  }
}
