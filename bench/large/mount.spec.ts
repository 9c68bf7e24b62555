import { expect, test } from "mcp-viewlab/playwright";

const { shows, ...options } = JSON.parse(process.env.INPUT ?? "");

test("shows it", async ({ mountView }) => {
  const view = await mountView(options);
  await expect(view.frame.getByText(shows).first()).toBeAttached();
});
