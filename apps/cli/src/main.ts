#!/usr/bin/env node
import { EXIT } from "./exit-codes.js";

// The entry loads nothing up front, so a command pays only for the chunks that it uses.
async function main(args: readonly string[]): Promise<void> {
  const { runProgram } = await import("./program.js");
  await runProgram(args);
}

main(process.argv.slice(2)).catch(async (error: unknown) => {
  process.exitCode = EXIT.badInput;
  const { reportError } = await import("./report.js");
  reportError(error);
});
