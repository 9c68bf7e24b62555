// Runs in the View's frame, before any of the View's own code.
import { createBirpc } from "birpc";
import { Activity } from "./activity";
import { watchBlockedApis } from "./blocked-apis";
import { click, nextControl } from "./clicks";
import { ViewClock } from "./clock";
import { watchErrors } from "./errors";
import type { ProbeApi, ProbeConfig, ProbeHost } from "./link";
import { watchNetwork } from "./network";
import { softenParent, supplyStorage, watchUnsupported } from "./origin";
import { takePicture } from "./picture";
import { exposeHiddenDrawing } from "./rendered-tree";
import { Snapshots } from "./snapshots";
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

softenParent();
const proxy = window.parent;
const activity = new Activity();
const clock = clockConfig && new ViewClock(clockConfig);

const api: ProbeApi = {
  async tick({ move, paint }) {
    if (move) clock?.move(move);
    return { state: await activity.rest(paint), nextTimerMs: clock?.nextTimerMs ?? Infinity };
  },
  look: (theme) => ({
    ...takePicture(theme, ignore),
    changedAtMs: activity.changedAtMs,
    spunMs: clock?.spunMs ?? 0,
  }),
  snapshot: () => snapshots.take(),
  stored: () => readStorage(),
  type,
  nextControl,
  click,
};

const host = createBirpc<ProbeHost, ProbeApi>(api, {
  timeout: -1,
  eventNames: ["ready", "observe", "lost", "store"],
  post: (rpc) => proxy.postMessage({ secret, rpc }, "*"),
  on: (receive) =>
    addEventListener(
      "message",
      (event) => {
        if (event.source !== proxy) return;
        if (event.data?.secret !== secret) return clock?.quickenFrames();
        event.stopImmediatePropagation();
        receive(event.data.rpc);
      },
      { capture: true },
    ),
});

watchErrors(host.observe, { fileName, linesBeforeView, echoConsole: !clock });
const readStorage = supplyStorage(host.observe, stored);
watchUnsupported(host.observe);
watchNetwork(host, activity, sealed);
watchBlockedApis(host.observe);
const snapshots = new Snapshots(host.observe);
if (clock) {
  activity.watchPlatform(() => clock.now);
  exposeHiddenDrawing((root) => activity.watchMutations(root));
} else {
  exposeHiddenDrawing(snapshots.follow());
}
void host.ready();
