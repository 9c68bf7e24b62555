import type { EventOf, SnapshotChange, TraceEvent } from "./trace";

/** A copy of a View's document at one moment, for people to look at. */
export interface Snapshot extends Omit<SnapshotChange, "newSheets" | "sheets" | "first"> {
  styles: string[];
  /** The event at which it was taken. */
  event: number;
}

/** The attribute that holds how far an element is scrolled, as `left top`. */
export const SCROLLED = "data-viewlab-scrolled";

/** This policy keeps a snapshot from loading anything, even if it comes from an untrusted file. */
export const SNAPSHOT_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";
/** Turns off animations, or each snapshot would replay its entrance animations when it is shown. */
export const SNAPSHOT_STYLE =
  "*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important }";

/** The View as it last looked at or before an event. `events` may be the snapshots alone. */
export function snapshotAt(events: TraceEvent[], index: number): Snapshot | undefined {
  const snapshots = events.filter(
    (event): event is EventOf<"snapshot"> => event.kind === "snapshot" && event.index <= index,
  );
  const last = snapshots.at(-1);
  if (!last) return undefined;
  const known = snapshots
    .slice(snapshots.findLastIndex(({ first }) => first))
    .flatMap(({ newSheets }) => newSheets);
  const { html, colorScheme, width, height, contentHeight } = last;
  const styles = last.sheets.map((sheet) => known[sheet] ?? "");
  return { html, colorScheme, width, height, contentHeight, styles, event: last.index };
}

/** A document for `<iframe sandbox srcdoc>`. Give the frame the snapshot's size and `color-scheme`. */
export function snapshotPage({ html, styles }: Snapshot): string {
  const sheets = [...styles, SNAPSHOT_STYLE].map((css) => `<style>${css.replaceAll("</", "<\\/")}</style>`);
  // Links can open a connection without loading anything, which no policy governs.
  const linkless = html.replace(/<(link|iframe)/gi, "<viewlab-$1");
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${SNAPSHOT_POLICY}">${sheets.join("")}${linkless}`;
}
