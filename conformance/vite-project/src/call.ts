import { App, applyDocumentTheme } from "@modelcontextprotocol/ext-apps";

export interface Call {
  title?: string;
  status: string;
  items?: string[];
}

/** Connects to the host, and hands the call to `draw` whenever it changes. */
export async function followCall(draw: (call: Call) => void): Promise<void> {
  const app = new App({ name: "shopping", version: "1" });
  let call: Call = { status: "Waiting for the list…" };
  const update = (change: Partial<Call>): void => draw((call = { ...call, ...change }));
  const applyTheme = (): void => applyDocumentTheme(app.getHostContext()?.theme ?? "light");

  for (const event of ["toolinputpartial", "toolinput"] as const)
    app.addEventListener(event, (input) => update({ title: input.arguments?.title as string }));
  app.addEventListener("toolresult", ({ isError, structuredContent }) =>
    update(isError ? { status: "That failed." } : { status: "Done.", ...(structuredContent as object) }),
  );
  app.addEventListener("toolcancelled", () => update({ status: "Cancelled." }));
  app.addEventListener("hostcontextchanged", applyTheme);
  app.onteardown = () => ({});
  update({});
  await app.connect();
  applyTheme();
}
