import type { EventOf, TraceEvent } from "./trace";

/** A View's document at one moment, without its scripts. */
export interface Snapshot {
  /** Form values are attributes, and canvases and images are `data:` URLs. */
  html: string;
  /** Style sheets that no earlier snapshot of this mount holds. */
  newSheets: string[];
  /** The sheets that apply, counted through the `newSheets` of this mount's snapshots. */
  sheets: number[];
  /** The first of its mount, from which `sheets` count. */
  first?: true;
  colorScheme: "light" | "dark";
  width: number;
  height: number;
  /** How tall the frame would have to be to show everything. */
  contentHeight: number;
}

/** A snapshot that stands by itself. */
export interface Still extends Omit<Snapshot, "newSheets" | "sheets" | "first"> {
  styles: string[];
  /** The event at which it was taken. */
  event: number;
}

/** The attribute that holds how far an element is scrolled, as `left top`. */
export const SCROLLED = "data-viewlab-scrolled";

/** A still loads nothing, whoever made it. */
export const STILL_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'";
/** Or each still would play its entrance again. */
export const STILL_STYLE =
  "*, ::before, ::after { animation-duration: 0s !important; animation-delay: 0s !important; transition: none !important }";

/** The View as it last looked at or before an event. `events` may be the snapshots alone. */
export function stillAt(events: TraceEvent[], index: number): Still | undefined {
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

/** A document for `<iframe sandbox srcdoc>`. Give the frame the still's size and `color-scheme`. */
export function snapshotPage({ html, styles }: Still): string {
  const sheets = [...styles, STILL_STYLE].map((css) => `<style>${css.replaceAll("</", "<\\/")}</style>`);
  // Links can open a connection without loading anything, which no policy governs.
  const linkless = html.replace(/<(link|iframe)/gi, "<viewlab-$1");
  return `<!doctype html><meta http-equiv="Content-Security-Policy" content="${STILL_POLICY}">${sheets.join("")}${linkless}`;
}
