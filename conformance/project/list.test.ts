import { conformanceTests, expect, test } from "mcp-viewlab/playwright";

test.describe("conformance", conformanceTests({ rules: ["server", "partials/no-errors", "result/renders"] }));

test("looks the same", async ({ mountView }) => {
  const view = await mountView({ target: "../specimens/sound/complete.html", args: { city: "Oslo" } });
  await expect(view.element).toHaveScreenshot("oslo.png");
});

test("throws at first", async ({ mountView }, { retry }) => {
  const view = await mountView({ target: "../specimens/views/counts.html" });
  await view.frame.getByText(retry ? "Save" : "Trip").click();
});
