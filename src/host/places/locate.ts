// Finds where in the app's code an error was thrown. Nothing here is loaded, or fetched, before there is an error.
import { inlineScriptsOf, withinScript } from "../../probe/script-names";
import { describePlace, type Place } from "../../trace/place";
import type { ViewResource } from "../../trace/view-resource";
import { messageOf } from "../../values/error-message";
import { basePathOf, fileAt, isLibrary } from "./file-names";
import { placeIn, type Found, type Script } from "./script";
import { sourceMapOf, type ReadText } from "./source-map";
import { framesOf, type Frame } from "./stack";

type View = Pick<ViewResource, "name" | "html">;

export interface Sources {
  view: View;
  /** Whether the View may load a script from this URL. */
  mayLoad(url: string): boolean;
  read: ReadText;
}

/** The mounts of a check share one View, so they fetch each script once, and agree on where an error is. */
const scriptsByView = new WeakMap<View, Map<string, Promise<Script | undefined>>>();

/**
 * Returns the location fields for an error's event. It prefers the innermost call in the author's own code.
 */
export async function locate(stack: string, sources: Sources): Promise<{ at?: string; place?: Place }> {
  const frames = framesOf(stack).map((frame) => withinScript(frame, sources.view.html));
  const basePath = basePathOf(sources.view.html);
  const found: Found[] = [];
  // A library's map is large, and is not needed if the author's code is in the stack.
  for (const frame of frames.toSorted((one, other) => +isLibrary(one.script) - +isLibrary(other.script))) {
    if (found.length > 0 && isLibrary(frame.script)) break;
    const script = await scriptOf(frame, sources, basePath);
    if (script) found.push(placeIn(script, frame, basePath));
    if (found.at(-1)?.owner === "author") break;
  }
  const [best] = found.toSorted((one, other) => rankOf(one) - rankOf(other));
  return best ? { at: describePlace(best.place), place: best.place } : {};
}

/** Of two bundles without a map, the one in the View's HTML is the likelier to hold the author's code. */
function rankOf({ owner, place }: Found): number {
  return { author: 0, unknown: place.inView ? 1 : 2, library: 3 }[owner];
}

function scriptOf({ script: name }: Frame, sources: Sources, basePath: string): Promise<Script | undefined> {
  const scripts = scriptsByView.get(sources.view) ?? new Map<string, Promise<Script | undefined>>();
  scriptsByView.set(sources.view, scripts);
  // The stack also holds the probe's own code, and a View can put any address into a stack.
  if (URL.canParse(name) && !sources.mayLoad(name)) return Promise.resolve(undefined);
  const script =
    scripts.get(name) ?? (URL.canParse(name) ? linked(name, sources, basePath) : inline(name, sources));
  scripts.set(name, script);
  return script;
}

async function inline(name: string, sources: Sources): Promise<Script | undefined> {
  const script = inlineScriptsOf(sources.view.html).find((each) => each.name === name);
  if (!script) return undefined;
  const { line, column, code } = script;
  const start = { file: sources.view.name, inView: true, line, column } as const;
  return { start, code, lookup: await sourceMapOf(code, undefined, guarded(sources)) };
}

async function linked(url: string, sources: Sources, basePath: string): Promise<Script> {
  const start = { file: fileAt(url, basePath), line: 1, column: 1 };
  try {
    const code = await sources.read(url);
    return { start, code, lookup: await sourceMapOf(code, url, guarded(sources)) };
  } catch (error) {
    const problem = `The script could not be read, to look for its source map: ${messageOf(error)}.`;
    return { start, code: "", lookup: { problem } };
  }
}

function guarded({ mayLoad, read }: Sources): ReadText {
  return async (url) => {
    if (mayLoad(url)) return read(url);
    throw new Error("the View may load nothing from there, so Viewlab does not either");
  };
}
