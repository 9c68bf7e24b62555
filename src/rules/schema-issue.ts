import type { ZodType } from "zod";
import { excerpt } from "../values/excerpt";
import { dig } from "../values/json";

/** Names the first field that breaks a schema, with its value. */
export function schemaIssue(schema: ZodType, value: unknown): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return undefined;
  const found = dig(value, ...issue.path);
  const field = issue.path.join(".") || "the message";
  if (found === undefined) return `${field} is missing`;
  return `${field} is ${excerpt(JSON.stringify(found), 80)} (${issue.message.replace(/^Invalid input: /, "")})`;
}
