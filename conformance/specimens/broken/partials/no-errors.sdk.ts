// Throws in a handler, where the SDK catches the error and shows it to nobody.
// Expect: It throws on {} at
import { App } from "@modelcontextprotocol/ext-apps";

const app = new App({ name: "specimen", version: "1" });
const draw = ({ arguments: list }) => (document.body.textContent = `${list.items.length} items`);
app.ontoolinputpartial = draw;
app.ontoolinput = draw;
app.ontoolresult = ({ isError }) => isError && (document.body.textContent = "That failed.");
app.onteardown = () => ({});
await app.connect();
