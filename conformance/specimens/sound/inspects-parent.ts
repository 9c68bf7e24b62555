// Reads a marker off its parent window, as Vue does with every object that it is given.
// Resembles: runtime/no-errors
import { App } from "@modelcontextprotocol/ext-apps";

const app = new App({ name: "specimen", version: "1" });
app.ontoolresult = ({ isError }) => (document.body.textContent = isError ? "That failed." : "Done.");
app.onteardown = () => ({});
if (!parent.__v_isRef) await app.connect();
