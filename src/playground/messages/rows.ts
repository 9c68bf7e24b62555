import { isProblem, type Outline } from "../../trace/outline";
import { isPartial, methodOf } from "../../trace/queries";
import type { TraceEvent } from "../../trace/trace";
import { summaryOf } from "./summary";

export const CATEGORIES = {
  all: "All",
  model: "Model",
  view: "View",
  server: "Server",
  frame: "Frame",
  trouble: "Problems",
};

export interface Filter {
  category: keyof typeof CATEGORIES;
  search: string;
}

/** Consecutive deltas and partials, with the size changes between them, which the list folds into one row. */
export interface Run {
  kind: "run";
  index: number;
  events: TraceEvent[];
  partials: number;
  deltas: number;
  open: boolean;
}

export type Row = TraceEvent | Run;

const SHORTEST_RUN = 4;

const searchTexts = new WeakMap<TraceEvent, string>();

/** `opened` holds the index of the first event of each unfolded run. Search results are never folded. */
export function rowsOf(outline: Outline, filter: Filter, opened: ReadonlySet<number>): Row[] {
  const search = filter.search.trim().toLowerCase();
  const shown = outline.events
    .slice(0, outline.length)
    .filter(
      (event) =>
        isInCategory(event, filter.category, outline) && (!search || textOf(event, outline).includes(search)),
    );
  if (search) return shown;

  const rows: Row[] = [];
  for (let position = 0; position < shown.length;) {
    const run = runAt(shown, position, opened);
    const folds = run.events.length >= SHORTEST_RUN;
    const length = Math.max(1, run.events.length);
    if (folds) rows.push(run);
    if (!folds || run.open) for (const event of shown.slice(position, position + length)) rows.push(event);
    position += length;
  }
  return rows;
}

function runAt(events: TraceEvent[], start: number, opened: ReadonlySet<number>): Run {
  const index = events[start]?.index ?? 0;
  const run: Run = { kind: "run", index, events: [], partials: 0, deltas: 0, open: opened.has(index) };
  for (let event = events[start]; event; event = events[start + run.events.length]) {
    if (event.kind === "delta") run.deltas += event.count ?? 1;
    else if (isPartial(event)) run.partials++;
    else if (run.events.length === 0 || !accompaniesPartials(event)) break;
    run.events.push(event);
  }
  return run;
}

function accompaniesPartials(event: TraceEvent): boolean {
  const reportsSize = event.kind === "message" && methodOf(event) === "ui/notifications/size-changed";
  return reportsSize || event.kind === "resize" || event.kind === "picture-summary";
}

function isInCategory(event: TraceEvent, category: Filter["category"], outline: Outline): boolean {
  if (event.kind === "snapshot") return false;
  if (category === "all") return true;
  if (category === "trouble")
    return (
      isProblem(event) ||
      (event.kind === "message" && event.from !== "host" && summaryOf(event, outline).trouble)
    );
  if (event.kind === "message") return event.from === category || event.to === category;
  return category === (event.kind === "delta" ? "model" : "frame");
}

function textOf(event: TraceEvent, outline: Outline): string {
  const known = searchTexts.get(event);
  if (known !== undefined) return known;
  const { title, payload } = summaryOf(event, outline);
  const text =
    `${title} ${typeof payload === "string" ? payload : (JSON.stringify(payload) ?? "")}`.toLowerCase();
  searchTexts.set(event, text);
  return text;
}
