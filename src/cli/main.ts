#!/usr/bin/env node
import { CommanderError } from "commander";
import { messageOf } from "../values/error-message";
import { surviveClosedOutput, warn } from "./output";
import { program } from "./program";

surviveClosedOutput();

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) warn(messageOf(error));
  // Exit code 1 is reserved for a failed rule.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
