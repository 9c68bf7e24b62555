import {
  isInitializeRequest,
  SdkHttpError,
  type Client,
  type InitializeRequest,
  type Transport,
} from "@modelcontextprotocol/client";

/**
 * Makes a transport survive the loss of its HTTP session. A server answers 404 to a session that it has
 * forgotten, without acting on the request. So the handshake is repeated, and the request is sent once more.
 */
export function renewingSessions(transport: Transport, client: Client, onRenewed: () => void): Transport {
  const send = transport.send.bind(transport);
  let handshake: InitializeRequest["params"] | undefined;
  let renewal: Promise<void> | undefined;

  async function renew(params: InitializeRequest["params"]): Promise<void> {
    // The transport sends this request without the old session's id, and takes the new one from the answer.
    const { protocolVersion } = await client.request({ method: "initialize", params });
    transport.setProtocolVersion?.(protocolVersion);
    await client.notification({ method: "notifications/initialized" });
    onRenewed();
  }

  transport.send = async (message, options) => {
    // Notifications and replies belong to the session in which they were made, so they are never resent.
    if (!("method" in message && "id" in message)) return send(message, options);
    if (isInitializeRequest(message)) {
      handshake = message.params;
      return send(message, options);
    }
    if (renewal) await renewal;
    const { sessionId } = transport;
    try {
      return await send(message, options);
    } catch (error) {
      const expired = sessionId !== undefined && error instanceof SdkHttpError && error.status === 404;
      if (!expired || !handshake) throw error;
    }
    // Requests that fail together share one new session.
    if (transport.sessionId === sessionId) renewal ??= renew(handshake).finally(() => (renewal = undefined));
    await renewal;
    return send(message, options);
  };
  return transport;
}
