// The command line's definition. Importing it runs nothing, so that tests can parse commands with it.
import { Command } from "commander";
import { version } from "../../package.json";
import { checkCommand } from "./check";
import { hostsCommand } from "./hosts";
import { importCommand } from "./import";
import { initCommand } from "./init";
import { loginCommand, logoutCommand } from "./login";
import { openCommand } from "./open";
import { recordCommand } from "./record";
import { rulesCommand } from "./rules";
import { screenshotCommand } from "./screenshot";
import { serveCommand } from "./serve";
import { traceCommand } from "./trace";

export const program = new Command("viewlab")
  .description("A playground and conformance suite for MCP Apps")
  .version(version)
  .exitOverride();
for (const command of [
  checkCommand,
  openCommand,
  screenshotCommand,
  traceCommand,
  initCommand,
  loginCommand,
  logoutCommand,
  importCommand,
  recordCommand,
  serveCommand,
  rulesCommand,
  hostsCommand,
]) {
  program.addCommand(command.copyInheritedSettings(program));
}
