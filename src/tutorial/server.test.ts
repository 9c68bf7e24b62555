import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import description from "./lessons/02-discovery/before.json?raw";
import { createLessonServer, parseServer } from "./server";

const files = { "view.html": "<h1>Hello</h1>" };

test("serves what the description says, faults included", async () => {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createLessonServer(parseServer(description, files)).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);

  const [tool] = (await client.listTools()).tools;
  expect(tool._meta).toEqual({ ui: { resourceUri: "ui://daytrip/index.html" } });
  expect((await client.callTool({ name: tool.name })).structuredContent.km).toBe(6.2);
  expect((await client.readResource({ uri: "ui://daytrip/view.html" })).contents).toEqual([
    { uri: "ui://daytrip/view.html", mimeType: "text/html", text: files["view.html"] },
  ]);
  await expect(client.readResource({ uri: "ui://daytrip/index.html" })).rejects.toMatchObject({
    code: -32602,
  });
});

test.each([
  ["{", /server\.json cannot be read.*JSON/],
  ['{"tools":[{"name":"a"}],"resources":[]}', /tools\[0\]\.inputSchema/],
  [description.replace("@view.html", "@veiw.html"), /no file veiw\.html\. There are: view\.html/],
])("says what is wrong with a description %#", (json, message) => {
  expect(() => parseServer(json, files)).toThrow(message);
});
