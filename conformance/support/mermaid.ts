import { readFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect } from "@playwright/test";
import { test as base } from "./apps";
import { mountView } from "./scripted-host";

export const recordedCall = (name) =>
  JSON.parse(readFileSync(`recordings/mermaid/${name}.json`, "utf8")).calls[0];

/** Waits until the diagram holds this text and nothing moves, and gives its markup. */
export async function settled(view, text) {
  await expect(view.locator("#scene")).toContainText(text);
  return view.evaluate(async () => {
    for (let last; ;) {
      await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
      await new Promise((resolve) => setTimeout(resolve, 120));
      const now = document.querySelector("main").outerHTML;
      if (now === last && !document.querySelector("#scene").ariaBusy)
        return document.querySelector("#scene").outerHTML;
      last = now;
    }
  });
}

export const test = base.extend({
  /** Connects another client to the test's one `viewlab serve mermaid`. */
  connect: async ({ serve }, use) => {
    const url = await serve("mermaid");
    await use(async () => {
      const client = new Client({ name: "spec", version: "1" });
      await client.connect(new StreamableHTTPClientTransport(url));
      return client;
    });
  },

  /** Mounts the View, and fails the test if it throws. */
  mount: async ({ context, connect }, use) => {
    const mounted = [];
    await use(async (options) => {
      const client = await connect();
      const host = await mountView(context, client, "ui://mermaid/view.html", options);
      mounted.push(host);
      return {
        ...host,
        button: (name) => host.view.getByRole("button", { name, exact: true }),
        editor: host.view.getByLabel("Mermaid source"),
        partial: (input) => host.bridge.sendToolInputPartial({ arguments: input }),
        /** Delivers input and result. Without an earlier result to deliver again, it calls the tool. */
        async deliver(input, earlier) {
          await host.bridge.sendToolInput({ arguments: input });
          const result = earlier ?? (await client.callTool({ name: "render-mermaid", arguments: input }));
          await host.bridge.sendToolResult(result);
          return result;
        },
      };
    });
    expect(mounted.flatMap(({ errors }) => errors)).toEqual([]);
  },
});
