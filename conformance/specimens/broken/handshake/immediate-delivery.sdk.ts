// Sets its handlers only after it has fetched its settings.
// Expect: Given its data at once
import { App } from "@modelcontextprotocol/ext-apps";

const app = new App({ name: "specimen", version: "1" });
app.onteardown = () => ({});
await app.connect();
await app.callServerTool({ name: "settings" }).catch(() => {});
app.ontoolresult = ({ isError }) =>
  (document.body.textContent = isError ? "That failed." : "The list is ready.");
