// Runs in the View's frame, before any of the View's own code.
import { Line, type Packet } from "../values/line";
import { Activity } from "./activity";
import { watchBlockedApis } from "./blocked-apis";
import { getterOf, rememberBuiltIns, withBuiltIns } from "./built-ins";
import { ViewClock } from "./clock";
import { act, isSecret } from "./controls/act";
import { watchListeners } from "./controls/listeners";
import { survey } from "./controls/survey";
import { noteUserActions } from "./controls/user-actions";
import { watchErrors } from "./errors";
import { watchGestureApis } from "./gestures";
import { probeFrames, probeWorkers } from "./inner-contexts";
import { LEFT_ITS_DOCUMENT, type ProbeApi, type ProbeHost, type ProbeStart, type Rest } from "./link";
import { watchLoads } from "./loads";
import { networkOf } from "./network/connection";
import { routeNetwork } from "./network/route";
import { provideOpenai } from "./openai";
import { IS_OPAQUE, keepCookiesToOrigin, standInForOrigin, watchPosts } from "./origin";
import { PendingWork } from "./pending-work";
import { watchPermissions } from "./permissions";
import { takePicture } from "./picture";
import { exposeHiddenDrawing } from "./rendered-tree";
import { Snapshots } from "./snapshots";
import { Stepper } from "./stepper";
import { type, watchStorage } from "./typing";
import { refuseWebRtc } from "./web-rtc";

const script = document.currentScript as HTMLScriptElement;
const { secret, innerProbeSource, ...config }: ProbeStart = JSON.parse(script.dataset.start ?? "");
script.remove();

const proxy = window.parent;
const post: (data: unknown, origin: string) => void = proxy.postMessage.bind(proxy) as never;
const [sourceOf, dataOf] = [
  getterOf(MessageEvent.prototype, "source"),
  getterOf(MessageEvent.prototype, "data"),
];
const { apply, getOwnPropertyDescriptor } = Reflect;
const { stopImmediatePropagation } = Event.prototype;
const work = new PendingWork();
const activity = new Activity(work);
const clock = config.clock && new ViewClock(config.clock);
const stepper = clock && new Stepper(clock, activity, (nowMs) => line.tell.moved(nowMs));

const api: ProbeApi = {
  ping() {},
  async step(wait, standsStill) {
    const rest: Rest = (await stepper?.step(wait, standsStill)) ?? { state: "over", wait };
    lookInStorage();
    // Only waits without real frames are followed by the many pictures of a stream.
    if (rest.state === "over" && wait.maxPaints === 0)
      rest.revision = withBuiltIns(() => activity.revision());
    return rest;
  },
  picture: (theme) => ({
    ...withBuiltIns(() => takePicture(theme, config.ignore)),
    flowBottom: Math.round((document.body?.getBoundingClientRect().bottom ?? 0) + scrollY),
    changedAtMs: activity.changedAtMs,
    spunMs: clock?.spunMs ?? 0,
  }),
  snapshot: () => withBuiltIns(() => snapshots.take()),
  stored: () => readStorage && withBuiltIns(readStorage),
  setOpenaiGlobals: (changed) => setOpenaiGlobals?.(changed),
  type,
  survey: () => withBuiltIns(survey),
  act,
  isSecret: (action) => withBuiltIns(() => isSecret(action)),
  userActions: () => userActions,
};

const line: Line<ProbeHost> = new Line(api, (packet) => {
  stepper?.tellTime();
  post({ secret, packet }, "*");
});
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

/** The View's clock stops for what the host may have to answer. */
function spoken<Args extends unknown[], Result>(say: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => {
    lookInStorage();
    stepper?.viewSpeaks();
    return apply(say, undefined, args);
  };
}

const { observe, unprobed, failedToLoad, halt, connect, send, close } = line.tell;
const network = networkOf({ connect: spoken(connect), send: spoken(send), close }, line.remote.next);
const inner = { host: { ...network, observe, unprobed }, work, source: innerProbeSource };
if (clock || config.notesActions) watchListeners();
const userActions = config.notesActions ? noteUserActions() : [];
const readStorage = IS_OPAQUE ? standInForOrigin(observe, config.stored) : void keepCookiesToOrigin();
const lookInStorage = watchStorage(observe);
const snapshots = new Snapshots(observe);
const setOpenaiGlobals =
  config.openai &&
  provideOpenai(config.openai, {
    callOpenai: spoken(line.remote.callOpenai),
    usesOpenai: spoken(line.remote.usesOpenai),
  });

watchPosts(spoken(() => {}));
watchErrors({ observe, failedToLoad }, { fileName: config.fileName, echoConsole: !clock });
routeNetwork(network, observe, work);
refuseWebRtc(observe);
watchLoads({ observe, failedToLoad });
watchBlockedApis(observe);
watchPermissions(observe, work);
probeWorkers(inner);
const watchForFrames = probeFrames(inner);
const watchForChanges = clock ? activity.watch(() => clock.now) : snapshots.follow();
exposeHiddenDrawing((root) => {
  watchForFrames(root);
  watchForChanges(root);
});
if (clock) {
  watchGestureApis(observe);
  work.watchPlatform();
}
rememberBuiltIns(script.text, (name) =>
  halt(
    "unobservable",
    `The View has replaced the browser's "${name}" for good, so Viewlab cannot observe it.`,
  ),
);
// The proxy notices too, but only once the View has finished loading.
addEventListener("beforeunload", () => halt("navigation", LEFT_ITS_DOCUMENT), { capture: true });
line.tell.ready();
