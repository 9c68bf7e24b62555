import type { BlockedApi } from "../trace/trace";
import { withBuiltIns } from "./built-ins";
import { intercept } from "./intercept";
import type { Observe } from "./link";

/** Reports calls that the sandbox silently ignores, and keeps links and forms from navigating away. */
export function watchBlockedApis(observe: Observe): void {
  const report = (api: BlockedApi): void => observe({ kind: "blocked-api", api });
  for (const name of ["alert", "confirm", "prompt", "open"] as const) {
    intercept(window, name, (callOriginal) => {
      report(name === "open" ? "window.open" : name);
      return callOriginal();
    });
  }

  function afterTheView(event: Event, link: Element | undefined): void {
    if (event.defaultPrevented || (event.type === "click" && !link)) return;
    const href = link?.getAttribute("href") ?? "#";
    if (href.startsWith("javascript:")) return;
    event.preventDefault();
    if (link?.hasAttribute("download")) report("a download link");
    else if (link?.getAttribute("target") === "_blank") report("a link to a new tab");
    else if (!href.startsWith("#")) report("a link that leaves the page");
  }

  // We must run after the View's listeners, even if one of them stops propagation. A listener that is added
  // during the capture phase runs last on its target, so we add one to every target on the event's path.
  function follow(event: Event): void {
    const path = event.composedPath();
    const link = path.find(
      (target): target is Element => target instanceof Element && target.matches("a[href]"),
    );
    for (const target of path) {
      const isLast = (passing: Event): boolean =>
        passing === event && (event.cancelBubble || target === path.at(-1));
      target.addEventListener(
        event.type,
        (passing) => withBuiltIns(() => isLast(passing) && afterTheView(event, link)),
        {
          once: true,
        },
      );
    }
  }
  const onEvent = (event: Event): void => withBuiltIns(() => follow(event));
  for (const type of ["click", "submit"]) addEventListener(type, onEvent, { capture: true });
  intercept(HTMLElement.prototype, "click", (callOriginal, _args, self) => {
    const element = self as HTMLElement;
    if (!element.isConnected) element.addEventListener("click", onEvent, { capture: true, once: true });
    return callOriginal();
  });
}
