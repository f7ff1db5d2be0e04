#!/usr/bin/env node
import { EXIT } from "./exit-codes.js";

// The entry loads nothing up front, so a command pays only for the chunks that it uses.
async function main(args: readonly string[]): Promise<void> {
  // A hook runs before every tool call, so its plain form skips the argument parser.
  const [command, persona = "-"] = args;
  if (command === "hook" && args.length === 2 && !persona.startsWith("-"))
    return (await import("./commands/hook.js")).hook(persona, {});
  const { runProgram } = await import("./program.js");
  await runProgram(args);
}

main(process.argv.slice(2)).catch(async (error: unknown) => {
  process.exitCode = EXIT.badInput;
  const { reportError } = await import("./report.js");
  reportError(error);
});
