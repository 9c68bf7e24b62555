import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import { Diagram } from "./diagram";
import { healSource } from "./heal-source";

const heading = document.querySelector("h1") as HTMLElement;
const status = document.querySelector("p") as HTMLElement;
const diagram = new Diagram(document.getElementById("diagram") as HTMLElement);
const app = new App({ name: "Mermaid", version: "1.0.0" }, { availableDisplayModes: ["inline"] });
let streaming = true;

/** In a partial, any field may be missing. */
function text(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function applyContext({ theme, styles }: McpUiHostContext): void {
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (!theme) return;
  applyDocumentTheme(theme);
  void diagram.setDark(theme === "dark");
}

app.addEventListener("toolinputpartial", async ({ arguments: partial }) => {
  heading.textContent = text(partial?.title);
  // Errors are normal in mid-stream: the last good picture stays.
  const { drawn } = await diagram.draw(healSource(text(partial?.code)));
  if (drawn && streaming) status.textContent = "";
});

app.addEventListener("toolinput", async ({ arguments: input }) => {
  streaming = false;
  heading.textContent = text(input?.title);
  status.textContent = "";
  const { error } = await diagram.draw(text(input?.code));
  if (error === undefined) return;
  diagram.clear();
  status.textContent = `This diagram cannot be drawn. ${error}`;
});

app.addEventListener("toolcancelled", () => {
  streaming = false;
  status.textContent = "Cancelled.";
});

app.addEventListener("hostcontextchanged", applyContext);
app.onteardown = () => ({});

await app.connect();
applyContext(app.getHostContext() ?? {});
