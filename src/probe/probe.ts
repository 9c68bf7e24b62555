// Runs in the View's frame, before any of the View's own code.
import { Activity } from "./activity";
import { watchBlockedApis } from "./blocked-apis";
import { getterOf, rememberBuiltIns, withBuiltIns } from "./built-ins";
import { click, nextControl } from "./clicks";
import { ViewClock } from "./clock";
import { watchErrors } from "./errors";
import { watchGestureApis } from "./gestures";
import { Line, type Packet } from "./line";
import { LEFT_ITS_DOCUMENT, type ProbeApi, type ProbeConfig, type ProbeHost, type Rest } from "./link";
import { watchLoadFailures } from "./load-failures";
import { watchNetwork } from "./network";
import { softenParent, supplyStorage, watchUnsupported } from "./origin";
import { takePicture } from "./picture";
import { exposeHiddenDrawing } from "./rendered-tree";
import { Snapshots } from "./snapshots";
import { Stepper } from "./stepper";
import { type } from "./typing";

const script = document.currentScript as HTMLScriptElement;
const {
  secret,
  clock: clockConfig,
  fileName,
  stored,
  sealed,
  ignore,
}: ProbeConfig = JSON.parse(script.dataset.config ?? "");
const linesBeforeView = script.text.split("\n").length - 1;
script.remove();

const proxy = window.parent;
const post: (data: unknown, origin: string) => void = proxy.postMessage.bind(proxy) as never;
const [sourceOf, dataOf] = [
  getterOf(MessageEvent.prototype, "source"),
  getterOf(MessageEvent.prototype, "data"),
];
const { apply, getOwnPropertyDescriptor } = Reflect;
const { stopImmediatePropagation } = Event.prototype;
const activity = new Activity();
const clock = clockConfig && new ViewClock(clockConfig);
const stepper = clock && new Stepper(clock, activity, (nowMs) => host.moved(nowMs));
softenParent(() => stepper?.viewSpeaks());

const api: ProbeApi = {
  async step(wait, standsStill) {
    const rest: Rest = (await stepper?.step(wait, standsStill)) ?? { state: "over", wait };
    // Only waits without real frames are followed by the many pictures of a stream.
    if (rest.state === "over" && wait.maxPaints === 0)
      rest.revision = withBuiltIns(() => activity.revision());
    return rest;
  },
  picture: (theme) => ({
    ...withBuiltIns(() => takePicture(theme, ignore)),
    changedAtMs: activity.changedAtMs,
    spunMs: clock?.spunMs ?? 0,
  }),
  snapshot: () => withBuiltIns(() => snapshots.take()),
  stored: () => withBuiltIns(readStorage),
  type,
  nextControl: () => withBuiltIns(nextControl),
  click,
};

const line = new Line<ProbeHost>(api, (packet) => {
  stepper?.tellTime();
  post({ secret, packet }, "*");
});
const host: ProbeHost = {
  ready: line.notifier("ready"),
  moved: line.notifier("moved"),
  observe: line.notifier("observe"),
  halt: line.notifier("halt"),
  failedToLoad: line.notifier("failedToLoad"),
  store: line.notifier("store"),
  permit(request, content) {
    stepper?.viewSpeaks();
    return line.remote.permit(request, content);
  },
};
addEventListener(
  "message",
  (event) => {
    if (sourceOf(event) !== proxy) return;
    const packet: Packet | undefined = getOwnPropertyDescriptor(dataOf(event), "packet")?.value;
    if (!packet) return clock?.quickenFrames();
    apply(stopImmediatePropagation, event, []);
    line.receive(packet);
  },
  { capture: true },
);

watchErrors(host, { fileName, linesBeforeView, echoConsole: !clock });
const readStorage = supplyStorage(host.observe, stored);
watchUnsupported(host.observe);
watchNetwork(host, activity, sealed);
watchLoadFailures(host.failedToLoad);
watchBlockedApis(host.observe);
const snapshots = new Snapshots(host.observe);
if (clock) {
  watchGestureApis(host.observe);
  activity.watchPlatform(() => clock.now);
  exposeHiddenDrawing((root) => activity.watchMutations(root));
} else {
  exposeHiddenDrawing(snapshots.follow());
}
rememberBuiltIns(script.text, (name) =>
  host.halt(
    "unobservable",
    `The View has replaced the browser's "${name}" for good, so Viewlab cannot observe it.`,
  ),
);
// The proxy notices too, but only once the View has finished loading.
addEventListener("beforeunload", () => host.halt("navigation", LEFT_ITS_DOCUMENT), { capture: true });
host.ready();
