import { expect, test } from "vitest";
import { resolveSource } from "../setup/sources";
import { Secrets } from "../values/secrets";
import { targetCode } from "./target-code";
import { NPM, workflowTemplate } from "./templates";

const KEY = "k7Qx92mPz41Lw8Rt";

test.each([
  [{ url: `https://host.test/mcp?v=2&key=${KEY}` }, {}, "MCP_KEY"],
  [{ url: "https://host.test/mcp", headers: { authorization: `Bearer ${KEY}` } }, {}, "MCP_AUTHORIZATION"],
  [{ url: "https://host.test/mcp", headers: { "x-api-key": KEY } }, { SHOP_KEY: KEY }, "SHOP_KEY"],
  [{ command: ["node", "a`${b}.js", "--api-key", KEY] }, {}, "MCP_API_KEY"],
  [{ command: ["node", "s.js", `--token=${KEY}`] }, {}, "MCP_TOKEN"],
])("%j is written without its secret, and reads back the same", async (target, env, variable) => {
  const secrets = new Secrets();
  await resolveSource(target, ".", [], secrets);
  const { fields, variables } = targetCode(target, secrets, env);
  expect([fields.join().includes(KEY), variables]).toEqual([false, [variable]]);
  expect(new Function("fromEnv", `return {${fields}}`)((name) => name === variable && KEY)).toEqual(target);
});

test("the workflow passes secrets on, and takes no expression from a folder's name", () => {
  const workflow = workflowTemplate({
    folder: "a${{ x }}",
    manager: NPM,
    builds: false,
    variables: ["MCP_KEY"],
  });
  expect(workflow).toContain("          MCP_KEY: ${{ secrets.MCP_KEY }}\n");
  expect(workflow).toContain("working-directory: \"a${{ '${{' }} x }}\"");
  expect(workflow).not.toContain("${{ x");
});
