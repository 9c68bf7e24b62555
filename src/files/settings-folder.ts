import { homedir } from "node:os";
import { join } from "node:path";

/** Where this system keeps a user's settings for programs. */
export function settingsFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  return process.platform === "darwin"
    ? join(homedir(), "Library/Application Support")
    : APPDATA || XDG_CONFIG_HOME || join(homedir(), ".config");
}
