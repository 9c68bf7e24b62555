import { withBuiltIns } from "./built-ins";
import type { FailedLoad, ProbeHost } from "./link";
import { reportRequest } from "./network/route";

/** How browsers word a failed `import()`, which fires no event. WebKit does not name the module. */
const FAILED_IMPORT =
  /dynamically imported module: (\S+)|^Importing a module script failed|^Cross-origin script load denied/;

const entriesOfType = performance.getEntriesByType.bind(performance);

/** Reports each script, style sheet and image that loads, as a request, and each that does not. */
export function watchLoads({ observe, failedToLoad }: Pick<ProbeHost, "observe" | "failedToLoad">): void {
  function onLoad({ target }: Event): void {
    const url = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"));
    if (url) reportRequest(observe, "GET", url);
  }
  function onError({ target }: Event): void {
    const load = target instanceof Element && withBuiltIns(() => failedLoadOf(target));
    if (load) failedToLoad(load);
  }
  document.addEventListener("load", onLoad, { capture: true });
  document.addEventListener("error", onError, { capture: true });
}

/** Returns the failed `import()` that an error message describes, if it describes one. */
export function failedImportIn(message: string): FailedLoad | undefined {
  const [failed, url = ""] = FAILED_IMPORT.exec(message) ?? [];
  return failed ? { asset: "script", url, cors: true, imports: requestedScripts() } : undefined;
}

function failedLoadOf(element: Element): FailedLoad | undefined {
  const cors = element.hasAttribute("crossorigin");
  if (element instanceof HTMLScriptElement) {
    // A module fails as a whole if anything that it imports does.
    const imports = element.type === "module" ? requestedScripts() : undefined;
    return { asset: "script", url: element.src, cors: cors || !!imports, imports };
  }
  if (element instanceof HTMLLinkElement) {
    // A sheet may be loaded for print, and then switched on by its handler.
    const forPrint = element.media === "print" && !element.onload;
    if (element.relList.contains("stylesheet"))
      return { asset: "style", url: element.href, cors, ...(forPrint && { unused: true }) };
    return element.as === "image" ? { asset: "image", url: element.href, unused: true } : undefined;
  }
  const address = element.getAttribute("src") ?? element.getAttribute("href");
  if (!address || !URL.canParse(address, document.baseURI)) return undefined;
  const hidden = element instanceof HTMLImageElement && !element.checkVisibility();
  return { asset: "image", url: new URL(address, document.baseURI).href, ...(hidden && { unused: true }) };
}

function requestedScripts(): string[] {
  return (entriesOfType("resource") as PerformanceResourceTiming[])
    .filter(({ initiatorType }) => initiatorType === "script")
    .map(({ name }) => name);
}
