// ChatGPT's `window.openai`. This end only holds the values and passes on the calls: see `host/openai.ts`.
import type { JsonObject } from "../values/json";
import type { Remote } from "../values/line";
import { intercept } from "./intercept";
import type { OpenaiConfig, ProbeHost } from "./link";

const EVENT = "openai:set_globals";
/** View time after the load, in which a View that also uses the MCP Apps bridge starts its handshake. */
const HANDSHAKE_WAIT_MS = 100;

/** Defines `window.openai`. Returns a function that updates its values. */
export function provideOpenai(
  { globals, methods, declared }: OpenaiConfig,
  host: Pick<Remote<ProbeHost>, "callOpenai" | "usesOpenai">,
): (changed: JsonObject) => void {
  function setGlobals(changed: JsonObject): void {
    Object.assign(openai, changed);
    dispatchEvent(new CustomEvent(EVENT, { detail: { globals: changed } }));
  }

  /** A View that uses only this bridge need not report its height, so we report it until the View does. */
  let reportsHeight = false;
  async function connect(): Promise<void> {
    if (!(await host.usesOpenai())) return;
    const root = document.documentElement;
    const report = (): unknown =>
      reportsHeight || host.callOpenai("notifyIntrinsicHeight", [root.offsetHeight]);
    new ResizeObserver(report).observe(root);
  }

  const openai: JsonObject = { ...globals };
  for (const name of methods) {
    openai[name] = async (...args: unknown[]) => {
      // Copy the arguments through JSON, since frameworks pass proxies that cannot be cloned.
      const plain: unknown[] = JSON.parse(JSON.stringify(args));
      if (name === "notifyIntrinsicHeight") reportsHeight = true;
      if (name !== "setWidgetState") return host.callOpenai(name, plain);
      openai.widgetState = plain[0];
      await host.callOpenai(name, plain);
      setGlobals({ widgetState: openai.widgetState });
    };
  }

  let [used, waited] = [declared, false];
  function use(): void {
    if (!used && waited) void connect();
    used = true;
  }
  Object.defineProperty(window, "openai", {
    configurable: true,
    enumerable: true,
    get: () => (use(), openai),
    // Views set a stand-in for development, often as `window.openai = window.openai ?? {}`.
    set: (value) => void Object.defineProperty(window, "openai", { value, writable: true }),
  });
  const wait = setTimeout;
  addEventListener("load", () =>
    wait(() => {
      waited = true;
      if (used) void connect();
    }, HANDSHAKE_WAIT_MS),
  );
  intercept(window, "addEventListener", (callOriginal, [type]) => (type === EVENT && use(), callOriginal()));
  return setGlobals;
}
