import type { Choices } from "../check/plan";
import type { Endpoint } from "../host/server";
import { inPage } from "../targets/target";
import { bundleView } from "./bundle";
import type { Files } from "./lesson";
import tripArguments from "./project/arguments.json";
import sdkScript from "./sdk-global.ts?script";
import { createLessonServer, parseServer } from "./server";

export const CHOICES: Choices = { arguments: tripArguments };

/** The View as a host gets it: one file that needs nothing else. */
export function viewOf(files: Files): string {
  return bundleView(files, sdkScript);
}

/** The endpoint of the in-page server that the files describe. Throws if `server.json` cannot be read. */
export function endpointOf(files: Files): Endpoint {
  const description = parseServer(files["server.json"], { ...files, "view.html": viewOf(files) });
  return inPage(async () => createLessonServer(description));
}
