import { Command, CommanderError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./exit-codes.js";
import {
  PERSONA_ARGUMENT,
  ROOT_OPTION,
  TRUST_OPTION,
  withHostFlags,
  withSandboxFlags,
  withScopeFlags,
  withServerFlags,
} from "./flags.js";
import { addCommand, formatExamples } from "./help.js";
import { printableLines, terminal, write } from "./terminal.js";

// Each command's work is in `commands/`, and is loaded only when it runs.

function addLookingCommands(program: Command): void {
  addCommand(program, "list", "list your personas and the built-in ones", ["", "--json"])
    .option(...ROOT_OPTION)
    .option("--json", "print {personas, diagnostics}")
    .action(async (options) => (await import("./commands/list.js")).list(options));

  addCommand(program, "show", "print a persona's limits and prompt", [
    "reviewer",
    "pack.json#critic",
  ])
    .argument(...PERSONA_ARGUMENT)
    .option(...ROOT_OPTION)
    .option("--json", "print the persona as one JSON object")
    .action(async (persona, options) =>
      (await import("./commands/show.js")).show(persona, options),
    );

  addCommand(program, "check", "decide tool calls against a persona, without running them", [
    "reviewer 'Bash(git diff | head)' 'Write(src/app.ts)'",
    "wave.yaml#navigator --stdin --json < calls.jsonl",
  ])
    .argument(...PERSONA_ARGUMENT)
    .argument("[calls...]", "calls, each written as 'Tool(argument)'")
    .option(...ROOT_OPTION)
    .option("--stdin", 'read calls from standard input, one {"tool", "input"} a line')
    .option("--json", "print one {verdict, rule, reason, hint} a line")
    .action(async (persona, calls, options) =>
      (await import("./commands/check.js")).check(persona, calls, options),
    );

  addCommand(program, "diff", "show what one persona gains and loses against another", [
    "planner builder",
    "old.md new.md --fail-on-widen",
  ])
    .argument("<from>", "a name, a file, or none for no persona")
    .argument("<to>", "the persona that takes its place")
    .option(...ROOT_OPTION)
    .option("--fail-on-widen", "exit 1 when <to> is wider than <from>")
    .option("--json", "print {from, to, widens, changes}")
    .action(async (from, to, options) =>
      (await import("./commands/diff.js")).diff(from, to, options),
    );

  addCommand(program, "render", "print a persona's system prompt, with its template filled in", [
    "planner",
    "reviewer.md --context turn.json",
  ])
    .argument(...PERSONA_ARGUMENT)
    .option(...ROOT_OPTION)
    .option("--context <file>", "a JSON object of template variables, such as model_id")
    .option("--json", "print {prompt, diagnostics}")
    .action(async (persona, options) =>
      (await import("./commands/render.js")).render(persona, options),
    );

  withServerFlags(
    addCommand(program, "tools", "show which MCP tools a persona gets, and why", [
      "reviewer --config servers.json",
    ]),
  )
    .option("--json", "print {tools, diagnostics}")
    .action(async (persona, command, options) =>
      (await import("./commands/tools.js")).tools(persona, command, options),
    );

  const scopes = addCommand(
    program,
    "scopes",
    "check that your forge tokens cover the personas' token_scopes",
    ["github-analyst", "gitea-analyst --forge gitea --host https://git.example.com"],
  )
    .argument("<personas...>", "names or files")
    .option(...ROOT_OPTION)
    .option("--json", "print {results}")
    .action(async (names, options) =>
      (await import("./commands/scopes.js")).scopes(names, options),
    );
  withScopeFlags(scopes);
}

function addWritingCommands(program: Command): void {
  addCommand(program, "new", "write a starter persona, with tests", ["doc-writer"])
    .argument("<name>", "lower-case letters, digits and hyphens")
    .option(...ROOT_OPTION)
    .option("--json", "print {name, path}")
    .action(async (name, options) => (await import("./commands/new.js")).newPersona(name, options));

  addCommand(program, "lint", "find mistakes in persona files", ["", "--strict wave.yaml .claude"])
    .argument("[paths...]", "names, files and folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--strict", "fail on warnings too")
    .option("--json", "print {diagnostics}")
    .action(async (paths, options) => (await import("./commands/lint.js")).lint(paths, options));

  addCommand(program, "test", "check the calls that personas list under tests", [
    "",
    "reviewer.md wave.yaml#navigator",
  ])
    .argument("[personas...]", "names, files or folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--json", "print {results, diagnostics}")
    .action(async (paths, options) => (await import("./commands/test.js")).test(paths, options));
}

function addWorkingCommands(program: Command): void {
  const run = addCommand(
    program,
    "run",
    "open a persona in Claude Code, or run one prompt unattended",
    ["reviewer", "reviewer -p 'Review the last commit'", "reviewer -p - < prompt.txt"],
  )
    .argument(...PERSONA_ARGUMENT)
    .option(
      "-p, --prompt <text>",
      "answer this prompt with nobody to ask, and print the reply; - reads it from standard input",
    )
    .option("--model <model>", "use this model in place of the persona's")
    .option("--json", "with -p, print one text, decision, warning or done event a line")
    .action(async (persona, options) => (await import("./commands/run.js")).run(persona, options));
  withHostFlags(run);

  const exec = addCommand(program, "exec", "run one command as a persona would, with no model", [
    "reviewer -- npm test",
    "implementer -- 'npm run build && npm test'",
  ])
    .usage("<persona> [options] -- <command...>")
    .argument(...PERSONA_ARGUMENT)
    .argument("<command...>", "a program with its arguments, or one shell line in quotes")
    .action(async (persona, command, options) =>
      (await import("./commands/exec.js")).exec(persona, command, options),
    );
  withSandboxFlags(exec);

  const chat = addCommand(program, "chat", "talk to a persona, and switch personas as you go", [
    "",
    "--persona planner",
  ])
    .option("--persona <name>", "a name or a file (default: your default_persona, else builder)")
    .option("--model <model>", "use this model in place of every persona's")
    .addHelpText("after", "\nIn the chat, /help lists the commands.")
    .action(async (options) => (await import("./commands/chat.js")).chat(options));
  withHostFlags(chat);

  addPipelineCommands(
    addCommand(program, "pipeline", "list, check and run pipelines of personas", [
      "list",
      "run review --input 'the login form'",
    ]),
  );

  withServerFlags(
    addCommand(program, "mcp", "serve MCP servers as one, held to a persona", [
      "reviewer --config servers.json",
      "reviewer --config servers.json --http 3100 --audit audit.jsonl",
      "reviewer --name fs -- \\\n    npx @modelcontextprotocol/server-filesystem .",
    ]),
  )
    .option(...TRUST_OPTION)
    .option("--http <port>", "serve Streamable HTTP instead of stdio")
    .option("--host <host>", "with --http; beyond loopback, set PERSONA_MCP_TOKEN")
    .option("--call-timeout <seconds>", "cancel a call that is silent this long (default: 240)")
    .option("--audit <file>", "append each decision to this file, as JSON Lines")
    .action(async (persona, command, options) =>
      (await import("./commands/mcp.js")).mcp(persona, command, options),
    );

  addCommand(program, "export", "write a Claude Code subagent that keeps the persona's limits", [
    "navigator --to claude --name scout",
  ])
    .argument(...PERSONA_ARGUMENT)
    .requiredOption("--to <host>", "claude, or an adapter's package or path")
    .option("--out <dir>", "the folder to write to (default: ~/.claude/agents)")
    .option("--name <name>", "the subagent's name (default: the persona's)")
    .option("--model <model>", "replace the persona's model")
    .option("--no-sandbox", "accept the text check alone for limits that need a sandbox")
    .option(...ROOT_OPTION)
    .option(...TRUST_OPTION)
    .option("--force", "replace an existing file")
    .option("--json", "print {name, path, limits, diagnostics}")
    .action(async (persona, options) =>
      (await import("./commands/export.js")).exportPersona(persona, options),
    );

  addCommand(program, "hook", "answer one Claude Code PreToolUse event from standard input", [
    "./reviewer.md < event.json",
  ])
    .argument(...PERSONA_ARGUMENT)
    .option(...ROOT_OPTION)
    .option("--adapter <name>", "another host: an adapter's name, package or path")
    .action(async (persona, options) =>
      (await import("./commands/hook.js")).hook(persona, options),
    );
}

function addPipelineCommands(pipeline: Command): void {
  const argument = ["<pipeline>", "a name, a file, or wave.yaml#NAME"] as const;

  addCommand(pipeline, "list", "list the project's pipelines", [""])
    .option(...ROOT_OPTION)
    .option("--json", "print {pipelines, diagnostics}")
    .action(async (options) => (await import("./commands/pipeline-list.js")).pipelineList(options));

  const check = addCommand(
    pipeline,
    "check",
    "find what would stop a pipeline, without running it",
    ["review"],
  )
    .argument(...argument)
    .option(...ROOT_OPTION)
    .option("--json", "print {name, ok, steps, diagnostics}")
    .action(async (name, options) =>
      (await import("./commands/pipeline-check.js")).pipelineCheck(name, options),
    );
  withScopeFlags(check);

  const run = addCommand(
    pipeline,
    "run",
    "run a pipeline's steps, each in a private copy of the project",
    ["review --input 'the login form'", "review --resume"],
  )
    .argument(...argument)
    .option("--input <text>", "what {{ input }} stands for")
    .option("--resume [dir]", "continue the latest run, or the one in this folder")
    .option("--concurrency <n>", "how many steps may run at once (default: 4)", Number)
    .addOption(new Option("--step <id>", "run only this step").conflicts("resume"))
    .option("--artifacts <dir>", "with --step: the run folder of the steps before it")
    .option("--json", "print {status, dir, steps, patches}")
    .action(async (name, options) =>
      (await import("./commands/pipeline-run.js")).pipelineRun(name, options),
    );
  withHostFlags(run);
}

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
