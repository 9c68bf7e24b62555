// The probe of the Playwright fixture. It notes what the test does, so that a check can go on from there.
import { watchListeners } from "./controls/listeners";
import { noteUserActions } from "./controls/user-actions";
import { startProbe } from "./probe";

startProbe(() => {
  watchListeners();
  const actions = noteUserActions();
  return { api: { userActions: () => actions } };
});
