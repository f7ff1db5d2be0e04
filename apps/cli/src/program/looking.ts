import { type Command, Option } from "commander";
import {
  PERSONA_ARGUMENT,
  ROOT_OPTION,
  withForgeFlags,
  withScopeFlags,
  withServerFlags,
} from "../flags.js";
import { addCommand } from "../help.js";

/** Declares the commands that only look at personas. */
export function addLookingCommands(program: Command): void {
  addCommand(program, "list", "list your personas and the built-in ones", ["", "--json"])
    .option(...ROOT_OPTION)
    .option("--json", "print {personas, diagnostics}")
    .action(async (options) => (await import("../commands/list.js")).list(options));

  addCommand(program, "show", "print a persona's limits and prompt", [
    "reviewer",
    "pack.json#critic",
  ])
    .argument(...PERSONA_ARGUMENT)
    .option(...ROOT_OPTION)
    .option("--json", "print the persona as one JSON object")
    .action(async (persona, options) =>
      (await import("../commands/show.js")).show(persona, options),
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
      (await import("../commands/check.js")).check(persona, calls, options),
    );

  addCommand(program, "diff", "show what one persona gains and loses against another", [
    "planner builder",
    "old.md new.md --fail-on-widen",
    "--base origin/main --markdown",
  ])
    .argument("[from]", "a name, a file, or none for no persona")
    .argument("[to]", "the persona that takes its place")
    .option(...ROOT_OPTION)
    .option("--base <ref>", "compare every persona of the project with this commit")
    .addOption(
      new Option("--markdown", "with --base, print a pull request comment").conflicts("json"),
    )
    .option("--fail-on-widen", "exit 1 when access widens")
    .option("--json", "print {from, to, widens, changes}; with --base, {widens, personas}")
    .action(async (from, to, options) =>
      (await import("../commands/diff.js")).diff(from, to, options),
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
      (await import("../commands/render.js")).render(persona, options),
    );

  withServerFlags(
    addCommand(program, "tools", "show which MCP tools a persona gets, and why", [
      "reviewer --config servers.json",
    ]),
  )
    .option("--json", "print {tools, diagnostics}")
    .action(async (persona, command, options) =>
      (await import("../commands/tools.js")).tools(persona, command, options),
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
      (await import("../commands/scopes.js")).scopes(names, options),
    );
  withScopeFlags(scopes);

  const doctor = addCommand(
    program,
    "doctor",
    "try the hosts, the sandbox, and each installed hook and export",
    ["", "reviewer --json"],
  )
    .argument("[persona]", "also check that this one can start")
    .option("--adapter <name>", "examine only this host: an adapter's name, package or path")
    .option("--no-sandbox", "leave the sandbox out, as run --no-sandbox does")
    .option(...ROOT_OPTION)
    .option("--json", "print {ok, checks}")
    .action(async (persona, options) =>
      (await import("../commands/doctor.js")).doctor(persona, options),
    );
  withForgeFlags(doctor);
}
