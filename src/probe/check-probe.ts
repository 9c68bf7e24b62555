// The probe of a check. It owns the View's clock, takes pictures, and acts as a user would.
import { standIn } from "../trace/departure";
import { Activity, darkScheme } from "./activity";
import { withBuiltIns } from "./built-ins";
import { ViewClock } from "./clock";
import { act, isSecret } from "./controls/act";
import { watchListeners } from "./controls/listeners";
import { survey } from "./controls/survey";
import { watchGestureApis } from "./gestures";
import type { Clock } from "./link";
import { watchOriginUse } from "./origin-use";
import { takePicture } from "./picture";
import { startProbe } from "./probe";
import { Stepper } from "./stepper";
import { type, watchStorage } from "./typing";
import { watchWebGl } from "./webgl";

const STAYS_LIGHT = standIn(
  "colour-scheme",
  "This browser gives a frame the system's colour scheme, so Viewlab could not make that dark. Check the dark theme in Chromium or Firefox.",
);

startProbe((config, { observe, moved, usesOrigin }, work) => {
  const activity = new Activity(work);
  const clock = new ViewClock(config.clock as Clock);
  const stepper = new Stepper(clock, activity, moved);
  const searchStorage = watchStorage(observe);
  let staysLight = false;
  watchListeners();
  watchOriginUse(usesOrigin);
  return {
    api: {
      async step(wait, standsStill) {
        const rest = await stepper.step(wait, standsStill);
        searchStorage();
        // Only a stream takes enough pictures to need a revision, and its waits are those without real
        // frames.
        if (rest.state === "over" && wait.maxPaints === 0)
          rest.revision = withBuiltIns(() => activity.revision());
        return rest;
      },
      picture(theme) {
        if (theme === "dark" && !darkScheme.matches && !staysLight) {
          staysLight = true;
          observe(STAYS_LIGHT);
        }
        return {
          ...withBuiltIns(() => takePicture(theme, config.ignore)),
          flowBottom: Math.round((document.body?.getBoundingClientRect().bottom ?? 0) + scrollY),
          changedAtMs: activity.changedAtMs,
          spunMs: clock.spunMs,
        };
      },
      type,
      survey: () => withBuiltIns(survey),
      act,
      isSecret: (action) => withBuiltIns(() => isSecret(action)),
    },
    beforePacket: () => stepper.tellTime(),
    viewSpeaks() {
      searchStorage();
      stepper.viewSpeaks();
    },
    viewHears: () => clock.quickenFrames(),
    watchChanges: () => activity.watch(() => clock.now),
    install() {
      watchGestureApis(observe);
      watchWebGl(observe);
      work.watchPlatform();
    },
  };
});
