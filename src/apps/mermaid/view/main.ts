// The View's side of the protocol. Every handler is set before `connect`, as a host may send at once.
import "../../no-eval";
import { App } from "@modelcontextprotocol/ext-apps";
import { withCancellation, withInput, withPartial, withResult } from "./call";
import { Host } from "./host";
import { applyHostContext, isDark, systemIsDark } from "./host-context";
import { Studio } from "./studio";

/** A server that does not answer must not hold up the teardown. */
const FLUSH_TIMEOUT_MS = 1500;

const app = new App(
  { name: "Mermaid", version: "1.0.0" },
  { availableDisplayModes: ["inline", "fullscreen", "pip"] },
  // Size reports are started by hand below, because that is the only way to be able to stop them.
  { autoResize: false },
);
const host = new Host(app);
const studio = new Studio(host);
let stopReportingSize = (): void => {};

function followContext(): void {
  const context = app.getHostContext() ?? {};
  applyHostContext(context);
  studio.setDark(isDark(context));
}

app.addEventListener("toolinputpartial", (partial) =>
  studio.update((call) => withPartial(call, partial.arguments)),
);
app.addEventListener("toolinput", (input) => studio.update((call) => withInput(call, input.arguments)));
app.addEventListener("toolcancelled", () => {
  studio.update(withCancellation);
  void studio.restoreDraft();
});
app.addEventListener("toolresult", (result) => {
  studio.update((call) => withResult(call, result));
  const draftId =
    result._meta?.draftId ?? (result.structuredContent as { draftId?: unknown } | undefined)?.draftId;
  void studio.restoreDraft(typeof draftId === "string" ? draftId : undefined);
});
app.addEventListener("hostcontextchanged", followContext);
systemIsDark.addEventListener("change", followContext);

app.onteardown = async () => {
  stopReportingSize();
  const flushed = studio.edits.flush();
  host.leave();
  await Promise.race([flushed, new Promise((resolve) => setTimeout(resolve, FLUSH_TIMEOUT_MS))]);
  return {};
};

await app.connect();
followContext();
stopReportingSize = app.setupSizeChangedNotifications();
