import type { Page } from "@playwright/test";
import type { Chat } from "../fixture/chat";
import type { MountedView } from "../fixture/mounted-view";

type Method<Target, Name extends keyof Target> = Extract<Target[Name], (...args: never[]) => unknown>;

/** Calls a method of an object in the page. */
export type Remote<Target> = <Name extends keyof Target>(
  name: Name,
  ...args: Parameters<Method<Target, Name>>
) => Promise<Awaited<ReturnType<Method<Target, Name>>>>;

/** The page's Chat, or with a line one of its Views. */
export function remote(page: Page): Remote<Chat>;
export function remote(page: Page, line: number): Remote<MountedView>;
export function remote(page: Page, line?: number): unknown {
  return async (name: string, ...args: unknown[]) => {
    // As JSON, which Playwright moves many times faster than a large object.
    const { value, error } = JSON.parse(
      await page.evaluate(callInPage, JSON.stringify({ line, name, args })),
    );
    if (error !== undefined) throw new Error(error);
    return value;
  };
}

async function callInPage(request: string): Promise<string> {
  const { line, name, args } = JSON.parse(request);
  const chat: Chat = Reflect.get(window, "chat");
  try {
    const target = line === undefined ? chat : chat.view(line);
    const given = args.map((value: unknown) => value ?? undefined);
    return JSON.stringify({ value: await Reflect.get(target, name).apply(target, given) });
  } catch (error) {
    return JSON.stringify({ error: error instanceof Error ? error.message : String(error) });
  }
}
