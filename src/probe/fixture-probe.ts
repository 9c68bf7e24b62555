// The probe of the Playwright fixture. It notes what the test does, so that a check can go on from there.
import { watchListeners } from "./controls/listeners";
import { noteUserActions } from "./controls/user-actions";
import { watchOriginUse } from "./origin-use";
import { startProbe } from "./probe";

startProbe((_config, { usesOrigin }) => {
  watchOriginUse(usesOrigin);
  watchListeners();
  const actions = noteUserActions();
  return { api: { userActions: () => actions } };
});
