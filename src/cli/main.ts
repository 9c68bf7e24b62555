#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../values/error-message";
import { checkCommand } from "./check";
import { hostsCommand } from "./hosts";
import { importCommand } from "./import";
import { initCommand } from "./init";
import { loginCommand, logoutCommand } from "./login";
import { openCommand } from "./open";
import { surviveClosedOutput, warn } from "./output";
import { recordCommand } from "./record";
import { rulesCommand } from "./rules";
import { screenshotCommand } from "./screenshot";
import { serveCommand } from "./serve";
import { traceCommand } from "./trace";

const program = new Command("viewlab")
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

surviveClosedOutput();

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(messageOf(error));
  // 1 is kept for a failed rule.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
