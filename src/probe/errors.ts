import { standIn } from "../trace/departure";
import { excerpt } from "../values/excerpt";
import { stringAt } from "../values/json";
import { withBuiltIns } from "./built-ins";
import { describe, MAX_TEXT_LENGTH } from "./describe";
import { intercept, onConstruct } from "./intercept";
import type { Observe, ProbeHost } from "./link";
import { failedImportIn } from "./loads";
import { IS_OPAQUE, OPAQUE_ADVICE } from "./origin";
import { lineInView } from "./script-names";

const MAX_REPORTS_OF_A_KIND = 200;
/** The MCP SDK catches what a handler throws and passes this on to `onerror`, which few Views set. */
const SWALLOWED_BY_SDK = "Uncaught error in notification handler: ";

const { apply } = Reflect;
const { startsWith } = String.prototype;

interface Options {
  fileName: string;
  echoConsole: boolean;
}

/** Reports what the View throws, logs, and is refused by its policy. */
export function watchErrors(
  { observe, failedToLoad }: Pick<ProbeHost, "observe" | "failedToLoad">,
  { fileName, echoConsole }: Options,
): void {
  const [reportThrown, reportViolation, reportDeparture] = [
    limited(observe),
    limited(observe),
    limited(observe),
  ];
  let logs = 0;

  /** `place` is where the browser says it was thrown, which a syntax error has in place of a stack. */
  function thrown(error: unknown, place = ""): void {
    const line = lineInView(`${stringAt(error, "stack")} ${place}`);
    noteRefusal(error);
    reportThrown({ kind: "error", message: describe(error), at: line ? `${fileName}:${line}` : undefined });
  }

  /** Some errors only pass on what the browser has refused. */
  function noteRefusal(error: unknown): void {
    const failedImport = error instanceof TypeError && failedImportIn(error.message);
    if (failedImport) failedToLoad(failedImport);
    if (!IS_OPAQUE || !(error instanceof DOMException) || error.name !== "SecurityError") return;
    const text = `The browser refused this, since the View has no origin here: ${describe(error)} ${OPAQUE_ADVICE}`;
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
    thrown(event.error ?? event.message, `${event.filename}:${event.lineno}`);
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

/** A View that throws in a loop must not fill the Trace. */
function limited(observe: Observe): Observe {
  let count = 0;
  return (observation) => {
    if (count++ < MAX_REPORTS_OF_A_KIND) observe(observation);
  };
}
