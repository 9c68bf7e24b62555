import type { BlockedApi } from "../trace/trace";
import { withBuiltIns } from "./built-ins";
import { intercept } from "./intercept";
import type { Observe } from "./link";

/** Reports what the sandbox silently swallows, and keeps a link or a form from ending the run. */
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

  // Listeners added on the way down run last on the way up, wherever the View stops the event.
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
