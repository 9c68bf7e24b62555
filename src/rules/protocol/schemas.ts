import * as core from "@modelcontextprotocol/core";
import * as ui from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ZodType } from "zod";
import { isRequest, methodOf, paramsOf, type MessageEvent } from "../../trace/queries";
import { dig, isObject } from "../../values/json";

/** The requests that a View may send. `ui/initialize` is left out, since handshake/completes judges it. */
export const REQUESTS = byMethod([
  ui.McpUiMessageRequestSchema,
  ui.McpUiOpenLinkRequestSchema,
  ui.McpUiDownloadFileRequestSchema,
  ui.McpUiRequestDisplayModeRequestSchema,
  ui.McpUiUpdateModelContextRequestSchema,
  ui.McpUiSetViewStateRequestSchema,
  core.CallToolRequestSchema,
  core.ListToolsRequestSchema,
  core.ReadResourceRequestSchema,
  core.ListResourcesRequestSchema,
  core.CreateMessageRequestSchema,
]);
export const NOTIFICATIONS = byMethod([
  ui.McpUiInitializedNotificationSchema,
  ui.McpUiSizeChangedNotificationSchema,
  ui.McpUiRequestTeardownNotificationSchema,
  core.LoggingMessageNotificationSchema,
]);
export const RESULTS = new Map<string | undefined, ZodType>([
  ["tools/list", core.ListToolsResultSchema],
  ["tools/call", core.CallToolResultSchema],
]);

export interface Violation {
  path: PropertyKey[];
  message: string;
}

function byMethod(
  schemas: (ZodType & { shape: { method: { value: string } } })[],
): Map<string | undefined, ZodType> {
  return new Map(schemas.map((schema) => [schema.shape.method.value, schema]));
}

export function envelopeOf(event: MessageEvent): ZodType {
  if (methodOf(event)) return isRequest(event) ? core.JSONRPCRequestSchema : core.JSONRPCNotificationSchema;
  return dig(event.message, "error") ? core.JSONRPCErrorResponseSchema : core.JSONRPCResultResponseSchema;
}

/** The schema for a message of this method, if it is one that a View sends. */
export function schemaOf(event: MessageEvent): ZodType | undefined {
  const method = methodOf(event);
  if (method === "ui/initialize") return ui.McpUiInitializeRequestSchema;
  // The specification's own example has one block here, where the SDK wants a list.
  if (method === "ui/message" && isObject(dig(paramsOf(event), "content"))) return undefined;
  return REQUESTS.get(method) ?? NOTIFICATIONS.get(method);
}

/** Every field of a View's or server's message that breaks its schema. For a reply, give the request. */
export function violationsOf(event: MessageEvent, request?: MessageEvent): Violation[] {
  if (event.from === "host") return [];
  const against = (schema: ZodType | undefined, ...path: string[]): Violation[] =>
    (schema?.safeParse(dig(event.message, ...path)).error?.issues ?? []).map((issue) => ({
      path: [...path, ...issue.path],
      message: issue.message.replace(/^Invalid input: /, ""),
    }));
  const hasResult = request && isObject(dig(event.message, "result"));
  return [
    ...against(envelopeOf(event)),
    ...against(schemaOf(event)),
    ...(hasResult ? against(RESULTS.get(methodOf(request)), "result") : []),
    ...(REQUESTS.has(methodOf(event)) && !isRequest(event)
      ? [{ path: ["id"], message: "a request needs an id" }]
      : []),
  ];
}
