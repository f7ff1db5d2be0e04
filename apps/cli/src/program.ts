import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./exit-codes.js";
import { formatExamples } from "./help.js";
import { addLookingCommands } from "./program/looking.js";
import { addWorkingCommands } from "./program/working.js";
import { addWritingCommands } from "./program/writing.js";
import { printableLines, terminal, write } from "./terminal.js";

// Each command is declared in `program/`. Its work is in `commands/`, and is loaded only when it runs.

/** Parses the arguments and runs the command that they name. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const examples = ["list", "check reviewer 'Write(src/app.ts)'", "chat --persona planner"];
  const program = new Command("persona")
    .description("Check, inspect and enforce agent personas.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: write,
      // The defaults would set up `process.stdout` for a pipe too.
      getOutHelpWidth: () => terminal()?.columns ?? 80,
      getOutHasColors: () => false,
      outputError: (text, writeError) => writeError(printableLines(text)),
    })
    // With their arguments, the names would leave no room for the descriptions.
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Run "persona --help" to see the commands.')
    .addHelpText(
      "after",
      `${formatExamples(examples)}

Exit status: 0 fine, 1 refused, 2 bad usage or a persona that does not load.`,
    );
  for (const addCommands of [addLookingCommands, addWritingCommands, addWorkingCommands]) {
    addCommands(program);
    // Declaring a command takes time, and the one that is named needs no other.
    if (program.commands.some((command) => command.name() === args[0])) break;
  }
  program.helpCommand("help", "show a command's options and examples");
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
      return;
    }
    const { reportError, statusOf } = await import("./report.js");
    reportError(error);
    process.exitCode = statusOf(error);
  }
}
