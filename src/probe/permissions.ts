import type { PermissionUse } from "../trace/trace";
import { intercept } from "./intercept";
import type { Observe } from "./link";
import { SHORT_PATIENCE_MS, type PendingWork } from "./pending-work";

type Callback = (outcome: unknown) => unknown;

/** Reports each call that needs a permission from the host, whether or not the host has granted it. */
export function watchPermissions(observe: Observe, work: PendingWork): void {
  const report = (permission: PermissionUse["permission"], api: string): void =>
    observe({ kind: "permission", permission, api });
  // A refusal arrives in real time, so wait for it, to record it with the action that asked. Wait only
  // briefly, since a prompt may never be answered.
  const awaited = (outcome: unknown): unknown =>
    outcome instanceof Promise ? work.track(outcome, SHORT_PATIENCE_MS) : outcome;

  for (const name of ["write", "writeText", "read", "readText"] as const) {
    intercept(globalThis.Clipboard?.prototype ?? {}, name, (callOriginal) => {
      report(name.startsWith("write") ? "clipboardWrite" : "clipboardRead", `navigator.clipboard.${name}()`);
      return awaited(callOriginal());
    });
  }

  intercept(Document.prototype, "execCommand", (callOriginal, [command]) => {
    if (command === "copy") observe({ kind: "copy-command" });
    return callOriginal();
  });

  intercept(globalThis.MediaDevices?.prototype ?? {}, "getUserMedia", (callOriginal, [constraints]) => {
    const { video, audio } = (constraints ?? {}) as MediaStreamConstraints;
    if (video) report("camera", "getUserMedia()");
    if (audio) report("microphone", "getUserMedia()");
    return awaited(callOriginal());
  });

  const recognition =
    Reflect.get(globalThis, "SpeechRecognition") ?? Reflect.get(globalThis, "webkitSpeechRecognition");
  intercept(recognition?.prototype ?? {}, "start", (callOriginal, [track]) => {
    // When it is given an audio track, speech recognition does not use the microphone.
    if (!track) report("microphone", "SpeechRecognition.start()");
    return callOriginal();
  });

  for (const name of ["getCurrentPosition", "watchPosition"] as const) {
    intercept(globalThis.Geolocation?.prototype ?? {}, name, (callOriginal, args) => {
      report("geolocation", `navigator.geolocation.${name}()`);
      if (typeof args[0] === "function") void awaited(firstCallback(args));
      return callOriginal();
    });
  }
}

/** Wraps the callbacks for success and failure in place, and resolves when either is called. */
function firstCallback(args: unknown[]): Promise<void> {
  return new Promise((resolve) => {
    for (const position of [0, 1]) {
      const callback = args[position] as Callback | null | undefined;
      args[position] = (outcome: unknown): unknown => {
        resolve();
        return callback?.(outcome);
      };
    }
  });
}
