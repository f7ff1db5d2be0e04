import type { Command } from "commander";
import { ROOT_OPTION } from "../flags.js";
import { addCommand } from "../help.js";

/** Declares the commands for someone who writes a persona. */
export function addWritingCommands(program: Command): void {
  addCommand(program, "new", "write a persona with tests: a starter, or a draft from past work", [
    "docs-writer",
    "release-reviewer --extends reviewer",
    "coder --from .claude/settings.json ~/.claude/projects/-home-me-app",
  ])
    .argument("<name>", "lower-case letters, digits and hyphens")
    .option("--from <sources...>", "Claude Code settings or transcripts, logs, or files of calls")
    .option("--extends <parents...>", "personas and rule sets to build on")
    .option(...ROOT_OPTION)
    .option("--json", "print {name, path}")
    .action(async (name, options) =>
      (await import("../commands/new.js")).newPersona(name, options),
    );

  addCommand(program, "lint", "find mistakes in persona files", ["", "--strict wave.yaml .claude"])
    .argument("[paths...]", "names, files and folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--strict", "fail on warnings too")
    .option("--json", "print {diagnostics}")
    .action(async (paths, options) => (await import("../commands/lint.js")).lint(paths, options));

  addCommand(program, "test", "check the calls that personas list under tests", [
    "",
    "reviewer.md wave.yaml#navigator",
  ])
    .argument("[personas...]", "names, files or folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--json", "print {results, diagnostics}")
    .action(async (paths, options) => (await import("../commands/test.js")).test(paths, options));
}
