import { standIn } from "../trace/departure";
import { intercept } from "./intercept";
import type { Observe } from "./link";

/** Records a departure if the View asks for WebGL and this browser has none, as on a machine without a display. */
export function watchWebGl(observe: Observe): void {
  const { getContext } = HTMLCanvasElement.prototype;
  intercept(HTMLCanvasElement.prototype, "getContext", (callOriginal, args) => {
    const type = String(args[0]);
    const context = callOriginal();
    // A canvas that already has another kind of context gives none either, and that is the View's own mistake.
    const isLacking =
      !context && /^webgl2?$/.test(type) && !getContext.call(document.createElement("canvas"), type);
    if (isLacking)
      observe(
        standIn(
          "code",
          "The View needs WebGL, which this browser lacks on this machine. Check it in Chromium.",
        ),
      );
    return context;
  });
}
