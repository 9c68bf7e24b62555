// What passes between a View, the host and the server while a call is under way.
import { once } from "node:events";
import { mergeTests } from "@playwright/test";
import { expect, test as fixture } from "mcp-viewlab/playwright";
import { button, expectInView, openView, stage, test as support } from "./support/playground";
import { check } from "./support/viewlab";
import { onResult, SOUND_HTML, soundWith, viewsServer } from "./support/views-server";

const test = mergeTests(fixture, support);

/** A tool that reports progress, and then waits to be cancelled. */
function slowTool() {
  const seen = { metas: [], cancelled: 0 };
  async function readSlowly({ _meta }, { mcpReq }) {
    seen.metas.push(_meta?.mine);
    const { progressToken } = _meta ?? {};
    if (progressToken !== undefined)
      await mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken, progress: 1, total: 2 },
      });
    await once(mcpReq.signal, "abort");
    seen.cancelled++;
  }
  return { seen, readSlowly };
}

const CANCELS_ON_PROGRESS = soundWith(`
  notifications["notifications/progress"] = ({ progressToken, progress, total }) => {
    document.body.append(progressToken + " is at " + progress + " of " + total);
    post({ method: "notifications/cancelled", params: { requestId: 7 } });
  };
  ${onResult('post({ id: 7, method: "tools/call", params: { name: "readSlowly", _meta: { mine: "kept", progressToken: "Mine" } } });')}`);

test("a View's call keeps its _meta, its progress and its cancellation", async ({ mountView, listen }) => {
  const { seen, readSlowly } = slowTool();
  const target = await listen(viewsServer({ view: CANCELS_ON_PROGRESS }, undefined, { readSlowly }));
  const view = await mountView({ target });
  await expect(view.frame.getByText("Mine is at 1 of 2")).toBeVisible();
  await expect.poll(() => seen).toEqual({ metas: ["kept"], cancelled: 1 });

  const { code } = await check("--rule", "result/renders", "--no-traces", target);
  expect([code, seen]).toEqual([0, { metas: ["kept", "kept"], cancelled: 2 }]);
});

test("stopping the model's call tells the server", async ({ mountView, listen }) => {
  const { seen, readSlowly } = slowTool();
  const view = await mountView({
    target: await listen(
      viewsServer({ view: SOUND_HTML }, (_name, params, context) => readSlowly(params, context)),
    ),
    paused: true,
  });
  await view.play({ speed: 100 });
  await expect.poll(() => seen.metas).toHaveLength(1);
  await view.cancel();
  await expect(view.frame.getByRole("status")).toHaveText("Cancelled.");
  await expect.poll(() => seen.cancelled).toBe(1);
});

test("the playground says that a View hangs, and Replay starts it anew", async ({ page, site }) => {
  await openView(page, site, soundWith(onResult("setTimeout(() => { for (;;); }, 1000);")));
  await expect(stage(page).getByText("blocked its thread for over 5 s")).toBeVisible();
  await button(page, "Replay").click();
  await expect(stage(page).getByText("blocked its thread")).toBeHidden();
  await expectInView(page, "Done.");
});
