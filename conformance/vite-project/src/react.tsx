import { createRoot } from "react-dom/client";
import { followCall } from "./call";
import { List } from "./List";
import "./view.css";

const root = createRoot(document.querySelector("main") as HTMLElement);
await followCall((call) => root.render(<List {...call} />));
