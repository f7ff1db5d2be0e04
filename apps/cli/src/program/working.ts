import type { Command } from "commander";
import {
  LOG_OPTION,
  PERSONA_ARGUMENT,
  ROOT_OPTION,
  TRUST_OPTION,
  withHostFlags,
  withLoginFlags,
  withSandboxFlags,
  withServerFlags,
} from "../flags.js";
import { addCommand } from "../help.js";
import { addPipelineCommands } from "./pipeline.js";

/** Declares the commands that put a persona to work. */
export function addWorkingCommands(program: Command): void {
  const run = addCommand(
    program,
    "run",
    "open a persona in an agent host, or run one prompt unattended",
    ["reviewer", "reviewer -p 'Review the last commit'", "reviewer -p - < prompt.txt"],
  )
    .argument(...PERSONA_ARGUMENT)
    .option(
      "-p, --prompt <text>",
      "answer this prompt with nobody to ask, and print the reply; - reads it from standard input",
    )
    .option("--model <model>", "use this model in place of the persona's")
    .option("--json", "with -p, print one text, decision, warning or done event a line")
    .action(async (persona, options) => (await import("../commands/run.js")).run(persona, options));
  withHostFlags(run);

  const exec = addCommand(program, "exec", "run one command as a persona would, with no model", [
    "reviewer -- npm test",
    "implementer -- 'npm run build && npm test'",
  ])
    .usage("<persona> [options] -- <command...>")
    .argument(...PERSONA_ARGUMENT)
    .argument("<command...>", "a program with its arguments, or one shell line in quotes")
    .action(async (persona, command, options) =>
      (await import("../commands/exec.js")).exec(persona, command, options),
    );
  withSandboxFlags(exec);

  const chat = addCommand(program, "chat", "talk to a persona, and switch personas as you go", [
    "",
    "--persona planner",
  ])
    .option("--persona <name>", "a name or a file (default: your default_persona, else builder)")
    .option("--model <model>", "use this model in place of every persona's")
    .addHelpText("after", "\nIn the chat, /help lists the commands.")
    .action(async (options) => (await import("../commands/chat.js")).chat(options));
  withHostFlags(chat);

  addCommand(program, "trust", "let the project use its own hooks, env, servers and personas", [
    "--check",
    "",
    "--revoke",
  ])
    .option("--check", "only show them, and exit 1 if any is not trusted")
    .option("--revoke", "forget what you trusted in this project")
    .option(...ROOT_OPTION)
    .option("--json", "print {root, trusted, setup, personas}")
    .action(async (options) => (await import("../commands/trust.js")).trust(options));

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
    .option("--max-sessions <count>", "with --http, the most sessions at once (default: 32)")
    .option("--call-timeout <seconds>", "cancel a call that is silent this long (default: 240)")
    .option("--audit <file>", "append each decision to this file, as JSON Lines")
    .option(...LOG_OPTION)
    .action(async (persona, command, options) =>
      (await import("../commands/mcp.js")).mcp(persona, command, options),
    );

  withLoginFlags(
    addCommand(program, "login", "log in to remote MCP servers that use OAuth", [
      "--config servers.json",
    ]),
  )
    .option("--no-browser", "only print the address")
    .action(async (names, options) => (await import("../commands/login.js")).login(names, options));

  withLoginFlags(
    addCommand(program, "logout", "forget the logins to remote MCP servers", [
      "--config servers.json tracker",
    ]),
  ).action(async (names, options) => (await import("../commands/login.js")).logout(names, options));

  addCommand(program, "log", "show what a run did, what was refused, and the unused rules", [
    "",
    "--list",
    "3f9a --json",
  ])
    .argument("[run]", "the start of a run's name, or a file (default: this project's latest)")
    .option("--list", "list the runs, the latest first")
    .option("--all", "show every call of a long run, in full")
    .option(...ROOT_OPTION)
    .option("--json", "print one record, or with --list one run, a line")
    .action(async (run, options) => (await import("../commands/log.js")).log(run, options));

  addCommand(program, "export", "write a host's own agent file that keeps the persona's limits", [
    "navigator --to claude --name scout",
    "./reader.md --to opencode",
  ])
    .argument(...PERSONA_ARGUMENT)
    .requiredOption(
      "--to <host>",
      "claude, codex, opencode, gemini, copilot, or an adapter's package or path",
    )
    .option("--out <dir>", "the folder to write to (default: the host's, in your home)")
    .option("--name <name>", "the subagent's name (default: the persona's)")
    .option("--model <model>", "replace the persona's model")
    .option("--no-sandbox", "accept the text check alone for limits that need a sandbox")
    .option(...ROOT_OPTION)
    .option(...TRUST_OPTION)
    .option("--force", "replace an existing file")
    .option("--json", "print {name, path, limits, diagnostics}")
    .action(async (persona, options) =>
      (await import("../commands/export.js")).exportPersona(persona, options),
    );

  addCommand(program, "hook", "answer one Claude Code PreToolUse event from standard input", [
    "./reviewer.md < event.json",
  ])
    .argument(...PERSONA_ARGUMENT)
    .option(...ROOT_OPTION)
    .option("--adapter <name>", "another host: an adapter's name, package or path")
    .action(async (persona, options) =>
      (await import("../commands/hook.js")).hook(persona, options),
    );
}
