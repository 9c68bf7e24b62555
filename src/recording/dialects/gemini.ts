import { dig, isObject, listAt, stringAt } from "../../values/json";
import { started, type StreamedCall } from "../call-log";
import { parsePath, type PathEdit } from "../path-edits";
import type { Dialect } from "./dialect";

const ORDINARY_FINISH = /^(STOP|MAX_TOKENS|FINISH_REASON_UNSPECIFIED|)$/;

export const gemini: Dialect = {
  name: "Gemini",
  recognizes: (event) => Array.isArray(dig(event, "candidates")) || isObject(dig(event, "promptFeedback")),
  reader(log) {
    /** The open call of each candidate, since a continuation has no name or id. */
    const open = new Map<unknown, StreamedCall | undefined>();

    function read(piece: unknown, candidate: unknown): void {
      const [name, id] = [stringAt(piece, "name"), stringAt(piece, "id")];
      const sameId = log.withId(id);
      const resumed = sameId && !sameId.ended ? sameId : undefined;
      // Without ids only one call can be open, so a new name ends the one before.
      if (name && !id) log.end(open.get(candidate));
      const call = resumed ?? (name ? log.start(name, id) : open.get(candidate));
      for (const entry of listAt(piece, "partialArgs")) {
        const edit = editOf(entry, log.nowMs);
        if (edit) (started(call).edits ??= []).push(edit);
      }
      const continues = dig(piece, "willContinue") === true;
      if (!continues) log.end(call, dig(piece, "args"));
      open.set(candidate, continues ? call : undefined);
    }

    return (event) => {
      const blocked = stringAt(event, "promptFeedback", "blockReason");
      if (blocked) log.fail(`The prompt was blocked: ${blocked}`);
      for (const candidate of listAt(event, "candidates")) {
        const index = dig(candidate, "index") ?? 0;
        for (const part of listAt(candidate, "content", "parts"))
          if (isObject(dig(part, "functionCall"))) read(dig(part, "functionCall"), index);
        const reason = stringAt(candidate, "finishReason") ?? "";
        if (reason === "STOP") log.end(open.get(index));
        if (reason) open.delete(index);
        if (!ORDINARY_FINISH.test(reason)) log.fail(stringAt(candidate, "finishMessage") ?? reason);
      }
    };
  },
};

function editOf(entry: unknown, atMs?: number): PathEdit | undefined {
  const given = ["stringValue", "numberValue", "boolValue"].map((key) => dig(entry, key));
  const scalar = given.find((value) => ["string", "number", "boolean"].includes(typeof value));
  if (scalar === undefined && dig(entry, "nullValue") === undefined) return undefined;
  const path = parsePath(stringAt(entry, "jsonPath") ?? "");
  return { path, value: (scalar ?? null) as PathEdit["value"], atMs };
}
