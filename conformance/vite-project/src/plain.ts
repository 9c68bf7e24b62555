import { followCall, type Call } from "./call";
import "./view.css";

const main = document.querySelector("main") as HTMLElement;

function element(tag: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

function draw({ title, status, items = [] }: Call): void {
  const lines = items.map((item) => element("p", `Buy ${item}`));
  main.replaceChildren(element("h1", title), ...lines, element("p", status));
}

await followCall(draw);
