import { dig, isObject } from "../../values/json";
import type { Dialect } from "./dialect";
import { readWholeMessage } from "./openai-chat";

/** Ollama's own /api/chat, which delivers each call whole. */
export const ollama: Dialect = {
  name: "Ollama",
  recognizes: (event) => typeof dig(event, "done") === "boolean" && isObject(dig(event, "message")),
  reader: (log) => (event) => readWholeMessage(log, dig(event, "message")),
};
