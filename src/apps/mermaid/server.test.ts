import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { Drafts, MAX_DRAFTS, newDraftId } from "./drafts";
import { createMermaidServer } from "./server";
import { sourceIn } from "./source";

const code = "flowchart LR\n  A --> B";

async function connect() {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMermaidServer(async () => "<!doctype html>", new Drafts()).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  const call = (name, input) => client.callTool({ name, arguments: input });
  const draftOf = async (draftId) => (await call("get-mermaid-draft", { draftId })).structuredContent.draft;
  return { client, call, draftOf };
}

test.each([{ code }, { diagram: code }, { code: `\`\`\`mermaid\n${code}\n\`\`\`\n` }])(
  "gives the source of %j back as text",
  async (input) => {
    const { content, isError } = await (await connect()).call("render-mermaid", { title: "Two", ...input });
    expect(isError).toBeUndefined();
    expect(content).toEqual([{ type: "text", text: `Two:\n\n\`\`\`mermaid\n${code}\n\`\`\`` }]);
  },
  20_000,
);

test("the text survives a fence inside the source, and leaves out a long source", async () => {
  const { call } = await connect();
  const textFor = async (source) => (await call("render-mermaid", { code: source })).content[0].text;
  expect(sourceIn(await textFor(`${code}\n%% \`\`\``))).toBe(`${code}\n%% \`\`\``);
  expect(await textFor(code + "\n%% 長い注釈".repeat(2000))).toContain("2002 lines");
});

test.each([
  [{}, 'Give the Mermaid source in "code"'],
  [{ code: "flowchart LR\n  A --> B\n  B -->> [" }, "Line 3: Expected a node id"],
  [{ code: "A --> B" }, "Begin with a diagram type"],
  [{ code, theme: "sepia" }, "forest"],
  [{ code: "x".repeat(50_001) }, "50000"],
])("tells the model what is wrong (%#)", async (input, message) => {
  const { content, isError } = await (await connect()).call("render-mermaid", input);
  expect(isError).toBe(true);
  expect(content[0].text).toContain(message);
});

test("the draft tools are for the View alone", async () => {
  const { tools } = await (await connect()).client.listTools();
  expect(Object.fromEntries(tools.map(({ name, _meta }) => [name, _meta.ui.visibility]))).toEqual({
    "render-mermaid": undefined,
    "save-mermaid-draft": ["app"],
    "get-mermaid-draft": ["app"],
  });
});

test("the latest edit wins, whatever order saves arrive in", async () => {
  const { call, draftOf } = await connect();
  const draftId = newDraftId();
  await call("save-mermaid-draft", { draftId, code: "later", editedAt: 2 });
  await call("save-mermaid-draft", { draftId, code: "earlier", editedAt: 1 });
  expect((await draftOf(draftId)).code).toBe("later");
});

test("drafts are bounded in number and size, and a guessable id is refused", async () => {
  const { call, draftOf } = await connect();
  const save = (draftId, source = code) => call("save-mermaid-draft", { draftId, code: source });
  const [first, second, ...rest] = Array.from({ length: MAX_DRAFTS + 1 }, newDraftId);
  for (const draftId of [first, second, first, ...rest]) await save(draftId);
  expect(await draftOf(first)).toMatchObject({ code });
  expect(await draftOf(second)).toBeNull();

  expect((await save(first, "x".repeat(50_001))).isError).toBe(true);
  expect((await save("default")).isError).toBe(true);
});
