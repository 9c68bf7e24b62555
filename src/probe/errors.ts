import { standIn } from "../trace/departure";
import { excerpt } from "../values/excerpt";
import { stringAt } from "../values/json";
import { withBuiltIns } from "./built-ins";
import { intercept, onConstruct } from "./intercept";
import type { Observe, ProbeHost } from "./link";
import { failedImportIn } from "./load-failures";

const MAX_REPORTS_OF_A_KIND = 200;
const MAX_TEXT_LENGTH = 500;
/** The MCP SDK catches what a handler throws and passes this on to `onerror`, which few Views set. */
const SWALLOWED_BY_SDK = "Uncaught error in notification handler: ";

const { apply } = Reflect;
const { startsWith } = String.prototype;

interface Options {
  fileName: string;
  /** The probe's own lines, which come first in the document. */
  linesBeforeView: number;
  echoConsole: boolean;
}

/** Reports what the View throws, logs, and is refused by its policy. */
export function watchErrors(
  { observe, failedToLoad }: ProbeHost,
  { fileName, linesBeforeView, echoConsole }: Options,
): void {
  const [reportThrown, reportViolation, reportDeparture] = [
    limited(observe),
    limited(observe),
    limited(observe),
  ];
  let logs = 0;
  const inView = (line: number): string | undefined =>
    line > linesBeforeView ? `${fileName}:${line - linesBeforeView}` : undefined;

  function thrown(error: unknown): void {
    const frames = stringAt(error, "stack")?.matchAll(/about:srcdoc:(\d+)/g) ?? [];
    const at = [...frames].map(([, number]) => inView(Number(number))).find(Boolean);
    noteRefusal(error);
    reportThrown({ kind: "error", message: describe(error), at });
  }

  /** Some errors only pass on what the browser has refused. */
  function noteRefusal(error: unknown): void {
    const failedImport = error instanceof TypeError && failedImportIn(error.message);
    if (failedImport) failedToLoad(failedImport);
    if (!(error instanceof DOMException) || error.name !== "SecurityError") return;
    const text = `Viewlab's sandbox has no origin, unlike a real host's, and so refused this: ${describe(error)} Try that in a real host.`;
    reportDeparture(standIn("code", text));
  }

  /** Before any listener of the View's, which could stop the event. */
  function listen<Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void {
    addEventListener(type, (event) => withBuiltIns(() => listener(event)), { capture: true });
  }

  listen("unhandledrejection", (event) => thrown(event.reason));
  listen("error", (event) => {
    if (event.target !== window) return;
    // A notice that the observer will run again next frame, not an exception.
    if (!event.error && event.message.startsWith("ResizeObserver loop")) return;
    if (event.error instanceof SyntaxError && !event.error.stack?.includes("about:srcdoc")) {
      return reportThrown({ kind: "error", message: describe(event.error), at: inView(event.lineno) });
    }
    thrown(event.error ?? event.message);
  });

  // The SDK keeps only the error's text, which it has just asked the error for.
  let lastStringified: unknown;
  intercept(Error.prototype as { toString(): string }, "toString", (callOriginal, _args, error) => {
    lastStringified = error;
    return callOriginal();
  });
  onConstruct("Error", ({ message }) => {
    if (!apply(startsWith, message, [SWALLOWED_BY_SDK])) return;
    withBuiltIns(() => {
      const text = message.slice(SWALLOWED_BY_SDK.length);
      thrown(String(lastStringified) === text ? lastStringified : text);
    });
  });

  listen("securitypolicyviolation", ({ effectiveDirective, blockedURI }) =>
    reportViolation({
      kind: "violation",
      directive: effectiveDirective,
      blocked: blockedURI,
    }),
  );

  for (const level of ["debug", "log", "info", "warn", "error"] as const) {
    intercept(console, level, (callOriginal, args) => {
      // The SDK logs every message at the debug level, and those are in the Trace already.
      if (level !== "debug" && logs++ < MAX_REPORTS_OF_A_KIND)
        observe({ kind: "console", level, text: excerpt(args.map(describe).join(" "), MAX_TEXT_LENGTH) });
      args.forEach(noteRefusal);
      if (echoConsole) callOriginal();
    });
  }
}

function describe(value: unknown): string {
  try {
    return excerpt(value instanceof Error ? `${value.name}: ${value.message}` : value, MAX_TEXT_LENGTH);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** A View that throws in a loop must not fill the Trace. */
function limited(observe: Observe): Observe {
  let count = 0;
  return (observation) => {
    if (count++ < MAX_REPORTS_OF_A_KIND) observe(observation);
  };
}
