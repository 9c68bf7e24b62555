import type { Page } from "@playwright/test";
import type { Chat } from "../fixture/chat";
import type { MountedView } from "../fixture/mounted-view";
import { messageOf } from "../values/error-message";
import { Line, parsePacket, type Remote } from "../values/line";

/** Calls a method of one of the page's Views. */
export type CallView = <Name extends keyof MountedView>(
  name: Name,
  ...args: Parameters<Remote<MountedView>[Name]>
) => ReturnType<Remote<MountedView>[Name]>;

export function chatIn(page: Page): Remote<Chat> {
  // Packets are sent as JSON text, which Playwright transfers many times faster than a large object.
  const line = new Line<Chat>({}, (packet) =>
    page
      .evaluate((call): string => Reflect.get(window, "answer")(call), JSON.stringify(packet))
      .then(
        (reply) => line.receive(parsePacket(reply)),
        (error) => line.close(messageOf(error)),
      ),
  );
  return line.remote;
}

export function viewIn(page: Page, number: number): CallView {
  return (name, ...args) => chatIn(page).callView(number, name, ...args) as never;
}
