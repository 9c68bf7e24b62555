// What every probe does. It runs in the View's frame, before any of the View's own code.
import { Line, type Packet } from "../values/line";
import { watchBlockedApis } from "./blocked-apis";
import { getterOf, rememberBuiltIns, withBuiltIns } from "./built-ins";
import { watchErrors } from "./errors";
import { probeFrames, probeWorkers } from "./inner-contexts";
import {
  LEFT_ITS_DOCUMENT,
  type BasicProbeApi,
  type ProbeApi,
  type ProbeConfig,
  type ProbeHost,
  type ProbeStart,
} from "./link";
import { watchLoads } from "./loads";
import { networkOf } from "./network/connection";
import { routeNetwork } from "./network/route";
import { provideOpenai } from "./openai";
import { IS_OPAQUE, keepCookiesToOrigin, standInForOrigin, watchPosts } from "./origin";
import { PendingWork } from "./pending-work";
import { watchPermissions } from "./permissions";
import { exposeHiddenDrawing } from "./rendered-tree";
import { Snapshots } from "./snapshots";
import { refuseWebRtc } from "./web-rtc";

/** What a check or the fixture adds. The playground's probe goes without, which keeps its first load small. */
export interface Extension {
  api: Partial<ProbeApi>;
  /** Called before the probe sends anything to the host. */
  beforePacket?(): void;
  /** Called when the View sends something that the host may have to answer. */
  viewSpeaks?(): void;
  viewHears?(): void;
  /**
   * Starts to watch the document, and returns a function that watches a shadow root too. By default each
   * change is reported as a snapshot.
   */
  watchChanges?(): (root: Node) => void;
  /** Called last, so that it wraps the probe's replacements and not the browser's originals. */
  install?(): void;
}

export type Extend = (config: ProbeConfig, host: Line<ProbeHost>["tell"], work: PendingWork) => Extension;

const { apply, getOwnPropertyDescriptor } = Reflect;

export function startProbe(extend?: Extend): void {
  const script = document.currentScript as HTMLScriptElement;
  const { start = "", innerProbe: innerProbeSource = "" } = script.dataset;
  const { secret, ...config }: ProbeStart = JSON.parse(decodeURIComponent(start));
  script.remove();

  const proxy = window.parent;
  const post: (data: unknown, origin: string) => void = proxy.postMessage.bind(proxy) as never;
  const api: BasicProbeApi = {
    ping() {},
    snapshot: () => withBuiltIns(() => snapshots.take()),
    stored: () => readStorage && withBuiltIns(readStorage),
    setOpenaiGlobals: (changed) => setOpenaiGlobals?.(changed),
  };
  const line: Line<ProbeHost> = new Line(api, (packet) => {
    extension?.beforePacket?.();
    post({ secret, packet }, "*");
  });
  const work = new PendingWork();
  takePackets(
    proxy,
    (packet) => line.receive(packet),
    () => extension?.viewHears?.(),
  );
  const extension = extend?.(config, line.tell, work);
  Object.assign(api, extension?.api);

  function spoken<Args extends unknown[], Result>(say: (...args: Args) => Result): (...args: Args) => Result {
    return (...args) => {
      extension?.viewSpeaks?.();
      return apply(say, undefined, args);
    };
  }

  const { observe, threw, logged, unprobed, failedToLoad, halt, connect, send, close } = line.tell;
  const network = networkOf({ connect: spoken(connect), send: spoken(send), close }, line.remote.next);
  const inner = { host: { ...network, observe, unprobed }, work, source: innerProbeSource };
  const readStorage = IS_OPAQUE ? standInForOrigin(observe, config.stored) : void keepCookiesToOrigin();
  const snapshots = new Snapshots(observe);
  const setOpenaiGlobals =
    config.openai &&
    provideOpenai(config.openai, {
      callOpenai: spoken(line.remote.callOpenai),
      usesOpenai: spoken(line.remote.usesOpenai),
    });

  watchPosts(spoken(() => {}));
  // View time must stand still while the host diagnoses a failed import, or the cause would be dated after its error.
  watchErrors({ observe, threw, logged, failedToLoad: spoken(failedToLoad) }, { echoConsole: !config.clock });
  routeNetwork(network, observe, work);
  refuseWebRtc(observe);
  watchLoads({ observe, failedToLoad });
  watchBlockedApis(observe);
  watchPermissions(observe, work);
  probeWorkers(inner);
  const watchForFrames = probeFrames(inner);
  const watchForChanges = extension?.watchChanges?.() ?? snapshots.follow();
  exposeHiddenDrawing((root) => {
    watchForFrames(root);
    watchForChanges(root);
  });
  extension?.install?.();
  rememberBuiltIns(script.text, (name) =>
    halt(
      "unobservable",
      `The View has replaced the browser's "${name}" for good, so Viewlab cannot observe it.`,
    ),
  );
  // The proxy notices too, but only once the View has finished loading.
  addEventListener("beforeunload", () => halt("navigation", LEFT_ITS_DOCUMENT), { capture: true });
  line.tell.ready();
}

/** Keeps the packets for the probe from the View's listeners. All else that the proxy posts is for the View. */
function takePackets(proxy: Window, onPacket: (packet: Packet) => void, onOther: () => void): void {
  const sourceOf = getterOf(MessageEvent.prototype, "source");
  const dataOf = getterOf(MessageEvent.prototype, "data");
  const { stopImmediatePropagation } = Event.prototype;
  const onMessage = (event: MessageEvent): void => {
    if (sourceOf(event) !== proxy) return;
    const packet: Packet | undefined = getOwnPropertyDescriptor(dataOf(event), "packet")?.value;
    if (!packet) return onOther();
    apply(stopImmediatePropagation, event, []);
    onPacket(packet);
  };
  addEventListener("message", onMessage, { capture: true });
}
