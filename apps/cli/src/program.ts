import { Command, CommanderError, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import { EXIT } from "./exit-codes.js";
import { printableLines, write } from "./terminal.js";

const examples = (...lines: string[]) => `\nExamples:\n  ${lines.join("\n  ")}`;

const ROOT_OPTION = [
  "--root <dir>",
  "the project root (default: the nearest folder with .git, else here)",
] as const;

const TRUST_OPTION = [
  "--trust-project",
  "accept a project persona that is wider than the one it shadows",
] as const;

/** Adds a command whose first argument is a persona. */
function personaCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<persona>", "a name, a file, or FILE#NAME for a wave.yaml or pack.json")
    .option(...ROOT_OPTION)
    .showHelpAfterError(`Run "persona ${name} --help" for usage and examples.`);
}

/** Adds the flags of the token preflight. */
function withScopeFlags(command: Command): Command {
  return command
    .option("--forge <type>", "github, gitlab, gitea, forgejo, codeberg or bitbucket")
    .option("--host <url>", "the address of a self-hosted forge")
    .option("--repo <owner/name>", "the repository to probe (default: the git remote's)")
    .option(
      "--allow-env <variable>",
      "let a scope send this variable to the forge (repeatable)",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option("--accept-unknown", "pass scopes that can be shown neither way");
}

/** Adds the flags of a command that starts personas in a host. */
function withHostFlags(command: Command): Command {
  const repeat = (value: string, earlier: string[] = []) => [...earlier, value];
  return withScopeFlags(command)
    .option(...TRUST_OPTION)
    .option("--adapter <name>", "another host: an adapter's name, package or path")
    .option("--allow-domain <host>", "open one host for this run (repeatable)", repeat)
    .option("--mcp-config <file>", "also start this file's MCP servers (repeatable)", repeat)
    .option("--no-sandbox", "run without the OS sandbox, on the check of command text alone");
}

/** Adds a command that takes a persona and starts MCP servers. */
function serverCommand(program: Command, name: string, description: string): Command {
  return personaCommand(program, name, description)
    .usage("<persona> [options] (--config <file> | --name <server> -- <command...>)")
    .argument("[command...]", "with --name, the command that starts the server")
    .option("--config <file>", "a JSON file with mcpServers")
    .option("--name <server>", "one server's name in rules, as in mcp__<server>__tool");
}

/** Declares the commands. Each one's work is in `commands/`, and is loaded only when it runs. */
function addCommands(program: Command): void {
  program
    .command("list")
    .description("list your personas and the built-in ones")
    .option(...ROOT_OPTION)
    .option("--json", "print {personas, diagnostics}")
    .addHelpText("after", examples("persona list", "persona list --json"))
    .action(async (options) => (await import("./commands/list.js")).list(options));

  program
    .command("new")
    .description("write a starter persona, with tests")
    .argument("<name>", "lower-case letters, digits and hyphens")
    .option(...ROOT_OPTION)
    .option("--json", "print {name, path}")
    .addHelpText("after", examples("persona new doc-writer"))
    .action(async (name, options) => (await import("./commands/new.js")).newPersona(name, options));

  personaCommand(program, "check", "decide tool calls against a persona, without running them")
    .argument("[calls...]", "calls, each written as 'Tool(argument)'")
    .option("--stdin", 'read calls from standard input, one {"tool", "input"} a line')
    .option("--json", "print one {verdict, rule, reason, hint} a line")
    .addHelpText(
      "after",
      examples(
        "persona check reviewer.md 'Read(src/app.ts)' 'Write(.env)'",
        "persona check wave.yaml#navigator --stdin --json < calls.jsonl",
      ),
    )
    .action(async (persona, calls, options) =>
      (await import("./commands/check.js")).check(persona, calls, options),
    );

  personaCommand(program, "show", "print a persona's limits and prompt")
    .option("--json", "print the persona as one JSON object")
    .addHelpText("after", examples("persona show reviewer.md", "persona show pack.json#critic"))
    .action(async (persona, options) =>
      (await import("./commands/show.js")).show(persona, options),
    );

  program
    .command("diff")
    .description("show what one persona gains and loses against another")
    .argument("<from>", "a name, a file, or none for no persona")
    .argument("<to>", "the persona that takes its place")
    .option(...ROOT_OPTION)
    .option("--fail-on-widen", "exit 1 when <to> is wider than <from>")
    .option("--json", "print {from, to, widens, changes}")
    .showHelpAfterError('Run "persona diff --help" for usage and examples.')
    .addHelpText(
      "after",
      examples("persona diff planner builder", "persona diff old.md new.md --fail-on-widen"),
    )
    .action(async (from, to, options) =>
      (await import("./commands/diff.js")).diff(from, to, options),
    );

  program
    .command("lint")
    .description("find mistakes in persona files")
    .argument("[paths...]", "names, files and folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--strict", "fail on warnings too")
    .option("--json", "print {diagnostics}")
    .addHelpText("after", examples("persona lint", "persona lint --strict wave.yaml .claude"))
    .action(async (paths, options) => (await import("./commands/lint.js")).lint(paths, options));

  program
    .command("test")
    .description("check the calls that personas list under tests")
    .argument("[personas...]", "names, files or folders (default: all but the built-ins)")
    .option(...ROOT_OPTION)
    .option("--json", "print {results, diagnostics}")
    .addHelpText("after", examples("persona test", "persona test reviewer.md wave.yaml#navigator"))
    .action(async (paths, options) => (await import("./commands/test.js")).test(paths, options));

  personaCommand(program, "render", "print a persona's system prompt, with its template filled in")
    .option("--context <file>", "a JSON object of template variables, such as model_id and tools")
    .option("--json", "print {prompt, diagnostics}")
    .addHelpText(
      "after",
      examples("persona render reviewer.md", "persona render reviewer.md --context turn.json"),
    )
    .action(async (persona, options) =>
      (await import("./commands/render.js")).render(persona, options),
    );

  personaCommand(program, "export", "write a Claude Code subagent that keeps the persona's limits")
    .requiredOption("--to <host>", "the host to write for: claude")
    .option("--out <dir>", "the folder to write to (default: ~/.claude/agents)")
    .option("--name <name>", "the subagent's name (default: the persona's)")
    .option("--model <model>", "replace the persona's model")
    .option("--no-sandbox", "accept the text check alone for limits that need a sandbox")
    .option(...TRUST_OPTION)
    .option("--force", "replace an existing file")
    .option("--json", "print {name, path, limits, diagnostics}")
    .addHelpText("after", examples("persona export reviewer --to claude"))
    .action(async (persona, options) =>
      (await import("./commands/export.js")).exportPersona(persona, options),
    );

  personaCommand(program, "hook", "answer one Claude Code PreToolUse event from standard input")
    .addHelpText("after", examples("persona hook ./reviewer.md < event.json"))
    .action(async (persona, options) =>
      (await import("./commands/hook.js")).hook(persona, options),
    );

  withScopeFlags(program.command("scopes"))
    .description("check that your forge tokens cover the personas' token_scopes")
    .argument("<personas...>", "names or files")
    .option(...ROOT_OPTION)
    .option("--json", "print {results}")
    .addHelpText("after", examples("persona scopes triager --forge gitea --host git.example.com"))
    .action(async (names, options) =>
      (await import("./commands/scopes.js")).scopes(names, options),
    );

  withHostFlags(
    personaCommand(program, "run", "open a persona in Claude Code, or run one prompt unattended"),
  )
    .option("-p, --prompt <text>", "answer this prompt with nobody to ask, and print the reply")
    .option("--model <model>", "use this model in place of the persona's")
    .option("--json", "with -p, print one text, decision, warning or done event a line")
    .addHelpText(
      "after",
      examples("persona run reviewer", "persona run reviewer -p 'Review the last commit'"),
    )
    .action(async (persona, options) => (await import("./commands/run.js")).run(persona, options));

  withHostFlags(program.command("chat"))
    .description("talk to a persona, and switch personas as you go")
    .option("--persona <name>", "a name or a file (default: your default_persona, else builder)")
    .option("--model <model>", "use this model in place of every persona's")
    .option(...ROOT_OPTION)
    .showHelpAfterError('Run "persona chat --help" for usage and examples.')
    .addHelpText("after", examples("persona chat", "persona chat --persona planner"))
    .addHelpText("after", "\nIn the chat, /help lists the commands.")
    .action(async (options) => (await import("./commands/chat.js")).chat(options));

  serverCommand(program, "mcp", "serve MCP servers as one, held to a persona")
    .option(...TRUST_OPTION)
    .option("--http <port>", "serve Streamable HTTP instead of stdio")
    .option("--host <host>", "with --http; beyond loopback, set PERSONA_MCP_TOKEN")
    .option("--call-timeout <seconds>", "cancel a call that is silent this long (default: 240)")
    .option("--audit <file>", "append each decision to this file, as JSON Lines")
    .addHelpText(
      "after",
      examples(
        "persona mcp reviewer --config servers.json",
        "persona mcp reviewer --config servers.json --http 3100 --audit audit.jsonl",
        "persona mcp reader.md --name fs -- npx @modelcontextprotocol/server-filesystem .",
      ),
    )
    .action(async (persona, command, options) =>
      (await import("./commands/mcp.js")).mcp(persona, command, options),
    );

  serverCommand(program, "tools", "show which MCP tools a persona gets, and why")
    .option("--json", "print {tools, diagnostics}")
    .addHelpText("after", examples("persona tools reviewer --config servers.json"))
    .action(async (persona, command, options) =>
      (await import("./commands/tools.js")).tools(persona, command, options),
    );
}

/** Declares `pipeline` and its commands. */
function addPipelineCommands(program: Command): void {
  const pipeline = program
    .command("pipeline")
    .description("list, check and run pipelines of personas");

  pipeline
    .command("list")
    .description("list the project's pipelines")
    .option(...ROOT_OPTION)
    .option("--json", "print {pipelines, diagnostics}")
    .addHelpText("after", examples("persona pipeline list"))
    .action(async (options) => (await import("./commands/pipeline-list.js")).pipelineList(options));

  withScopeFlags(pipeline.command("check"))
    .description("find what would stop a pipeline, without running it")
    .argument("<pipeline>", "a name, a file, or wave.yaml#NAME")
    .option(...ROOT_OPTION)
    .option("--json", "print {name, ok, steps, diagnostics}")
    .addHelpText("after", examples("persona pipeline check ops-pr-review"))
    .action(async (name, options) =>
      (await import("./commands/pipeline-check.js")).pipelineCheck(name, options),
    );

  withHostFlags(pipeline.command("run"))
    .description("run a pipeline's steps, each in a private copy of the project")
    .argument("<pipeline>", "a name, a file, or wave.yaml#NAME")
    .option(...ROOT_OPTION)
    .option("--input <text>", "what {{ input }} stands for")
    .option("--resume [dir]", "continue the latest run, or the one in this folder")
    .option("--concurrency <n>", "how many steps may run at once (default: 4)", Number)
    .addOption(new Option("--step <id>", "run only this step").conflicts("resume"))
    .option("--artifacts <dir>", "with --step: the run folder of the steps before it")
    .option("--json", "print {status, dir, steps, patches}")
    .addHelpText("after", examples("persona pipeline run ops-pr-review --input 'the login form'"))
    .action(async (name, options) =>
      (await import("./commands/pipeline-run.js")).pipelineRun(name, options),
    );
}

/** Parses the arguments and runs the command that they name. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const program = new Command("persona")
    .description("Check, inspect and enforce agent personas.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: write,
      outputError: (text, writeError) => writeError(printableLines(text)),
    })
    .showHelpAfterError('Run "persona --help" to see the commands.')
    .addHelpText(
      "after",
      `${examples("persona show reviewer.md", "persona check reviewer.md 'Write(src/app.ts)'")}

Exit status: 0 fine, 1 refused, 2 bad usage or a persona that does not load.`,
    );
  addCommands(program);
  addPipelineCommands(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  }
}
