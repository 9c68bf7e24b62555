import { standIn } from "../trace/departure";
import { excerpt } from "../values/excerpt";
import { stringAt } from "../values/json";
import { withBuiltIns } from "./built-ins";
import { describe, MAX_TEXT_LENGTH } from "./describe";
import { intercept, onConstruct } from "./intercept";
import type { ProbeHost } from "./link";
import { failedImportIn } from "./loads";
import { IS_OPAQUE, OPAQUE_ADVICE } from "./origin";

const MAX_REPORTS_OF_A_KIND = 200;
/** Chromium keeps 10 stack frames by default, which a library's frames alone may fill. */
const STACK_DEPTH = 30;
const MAX_STACK_LENGTH = 20_000;
/**
 * The MCP SDK catches what a handler throws, and passes an error with this prefix to `onerror`, which few
 * Views set.
 */
const SWALLOWED_BY_SDK = "Uncaught error in notification handler: ";

const { apply } = Reflect;
const { startsWith } = String.prototype;

/** Reports what the View throws, logs, and is refused by its policy. */
export function watchErrors(
  { observe, threw, logged, failedToLoad }: Pick<ProbeHost, "observe" | "threw" | "logged" | "failedToLoad">,
  { echoConsole }: { echoConsole: boolean },
): void {
  const [reportThrown, reportViolation, reportDeparture] = [
    limited(threw),
    limited(observe),
    limited(observe),
  ];
  let logs = 0;
  Error.stackTraceLimit = STACK_DEPTH;

  /**
   * `place` is where the browser says that the error was thrown. A syntax error has only that, and no stack.
   */
  function thrown(error: unknown, place = ""): void {
    noteRefusal(error);
    reportThrown(describe(error), `${stackOf(error)}\n    at ${place}`);
  }

  /** Reports the cause if the error comes from a failed import, or from the lack of an origin. */
  function noteRefusal(error: unknown): void {
    const failedImport = error instanceof TypeError && failedImportIn(error.message);
    if (failedImport) failedToLoad(failedImport);
    if (!IS_OPAQUE || !(error instanceof DOMException) || error.name !== "SecurityError") return;
    const text = `The browser refused this, since the View has no origin here: ${describe(error)} ${OPAQUE_ADVICE}`;
    reportDeparture(standIn("code", text));
  }

  /** Listens ahead of the View's own listeners, which could stop the event. */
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
    thrown(event.error ?? event.message, `${event.filename}:${event.lineno}:${event.colno}`);
  });

  // The SDK keeps only the text of the error that it caught. It has just called `toString` on that error,
  // which is how we recover the original and its stack.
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

  function log(level: string, args: unknown[]): void {
    const text = excerpt(args.map((arg) => describe(arg)).join(" "), MAX_TEXT_LENGTH);
    const error = level === "error" && args.find((arg) => arg instanceof Error);
    if (error) logged(text, describe(error), stackOf(error));
    else observe({ kind: "console", level, text });
  }

  for (const level of ["debug", "log", "info", "warn", "error"] as const) {
    intercept(console, level, (callOriginal, args) => {
      // The SDK logs every message at the debug level, and those are in the Trace already.
      if (level !== "debug" && logs++ < MAX_REPORTS_OF_A_KIND) log(level, args);
      args.forEach(noteRefusal);
      if (echoConsole) callOriginal();
    });
  }
}

function stackOf(error: unknown): string {
  return (stringAt(error, "stack") ?? "").slice(-MAX_STACK_LENGTH);
}

/** A View that throws in a loop must not fill the Trace. */
function limited<Args extends unknown[]>(report: (...args: Args) => void): (...args: Args) => void {
  let count = 0;
  return (...args) => {
    if (count++ < MAX_REPORTS_OF_A_KIND) apply(report, undefined, args);
  };
}
