import { expect, test } from "mcp-viewlab/playwright";

for (let number = 1; number <= 20; number++) {
  test(`shows the server's time, ${number}`, async ({ mountView }) => {
    const view = await mountView({ tool: "get-time", args: {} });
    await expect(view.frame.locator("#server-time")).toHaveText(/^\d{4}-\d\d-\d\dT/);
  });
}
