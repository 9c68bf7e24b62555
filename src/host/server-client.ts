import { Client } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { MAX_LIST_PAGES } from "../recording/limits";
import { HOST_INFO } from "./host-info";
import { answerInputRequests, INPUT_CAPABILITIES } from "./input-requests";

const CAPABILITIES = {
  ...INPUT_CAPABILITIES,
  extensions: { "io.modelcontextprotocol/ui": { mimeTypes: [RESOURCE_MIME_TYPE] } },
};

/** The SDK's client, set up as a host that shows Views. */
export class ServerClient extends Client {
  constructor(mode: "auto" | "legacy") {
    super(HOST_INFO, {
      capabilities: CAPABILITIES,
      versionNegotiation: { mode },
      listMaxPages: MAX_LIST_PAGES,
    });
    answerInputRequests(this);
  }

  /**
   * When the SDK repeats a request after `input_required`, it drops `relatedRequestId`. This puts it back,
   * since it tells which Trace the request belongs to.
   */
  protected override _resolveNonCompleteResult(
    ...[result, flow]: Parameters<Client["_resolveNonCompleteResult"]>
  ): Promise<unknown> {
    const relatedRequestId = flow.options?.relatedRequestId;
    return super._resolveNonCompleteResult(result, {
      ...flow,
      retry: (params, options) => flow.retry(params, { ...options, relatedRequestId }),
    });
  }
}
