import { standIn } from "../trace/departure";
import type { Observe } from "./link";

/**
 * Disables WebRTC, since the content security policy cannot limit where it connects, nor the gate what it
 * sends.
 */
export function refuseWebRtc(observe: Observe): void {
  const text =
    "The View uses WebRTC, which Viewlab's sandbox lacks. Try it in a real host, or give the View a way to do without.";
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) {
    Reflect.set(globalThis, name, function () {
      observe(standIn("code", text));
      throw new DOMException("Viewlab's sandbox has no WebRTC.", "NotAllowedError");
    });
  }
}
