import { standIn } from "../trace/departure";
import { intercept } from "./intercept";
import type { Observe } from "./link";

/**
 * Records a departure when an API fails that needs a real user's click, or a device or permission that a
 * check lacks.
 */
export function watchGestureApis(observe: Observe): void {
  const apis: [object | undefined, ...string[]][] = [
    [Element.prototype, "requestFullscreen", "requestPointerLock"],
    [globalThis.Clipboard?.prototype, "write", "writeText", "read", "readText"],
    [globalThis.MediaDevices?.prototype, "getUserMedia", "getDisplayMedia"],
    [HTMLMediaElement.prototype, "play"],
    [HTMLInputElement.prototype, "showPicker"],
    [Navigator.prototype, "share"],
    [window, "showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker"],
  ];
  for (const [owner = {}, ...names] of apis) {
    for (const name of names) {
      const text = `The View calls ${name}(), which needs a real user. Try that by hand, with viewlab open.`;
      const departs = (error: unknown): never => {
        observe(standIn("code", text));
        throw error;
      };
      intercept(owner, name as never, (callOriginal) => {
        try {
          const outcome = callOriginal();
          return outcome instanceof Promise ? outcome.catch(departs) : outcome;
        } catch (error) {
          return departs(error);
        }
      });
    }
  }
}
