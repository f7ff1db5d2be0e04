import { type Command, Option } from "commander";
import { repeatable } from "./help.js";

/** The argument of a command that takes one persona. */
export const PERSONA_ARGUMENT = [
  "<persona>",
  "a name, a file, or FILE#NAME for a wave.yaml or pack.json",
] as const;

/** The option of every command that looks at a project. */
export const ROOT_OPTION = [
  "--root <dir>",
  "the project root (default: the nearest with .git)",
] as const;

/** The option of every command that puts a persona to work by its name. */
export const TRUST_OPTION = [
  "--trust-project",
  "for this run, accept a project persona that is wider than the one it shadows",
] as const;

/** The option of every command that keeps a log. */
export const LOG_OPTION = ["--no-log", "keep no log of this run's calls"] as const;

/** Adds the flags that name a forge. */
export function withForgeFlags(command: Command): Command {
  return command
    .option("--forge <type>", "github, gitlab, gitea, forgejo, codeberg or bitbucket")
    .option("--host <url>", "the address of a self-hosted forge");
}

/** Adds the flags of the token preflight. */
export function withScopeFlags(command: Command): Command {
  return withForgeFlags(command)
    .option("--repo <owner/name>", "the repository to probe (default: the git remote's)")
    .addOption(repeatable("--allow-env <variable>", "let a scope send this variable to the forge"))
    .option("--accept-unknown", "go on although a scope's lookup failed")
    .addOption(
      new Option("--strict-scopes", "refuse a scope that the forge cannot confirm").conflicts(
        "acceptUnknown",
      ),
    );
}

/** Adds the flags of a command that starts personas in a host, after its own. */
export function withHostFlags(command: Command): Command {
  command
    .option(
      "--adapter <name>",
      "claude, codex, opencode, gemini, copilot, or an adapter's package or path",
    )
    .addOption(
      repeatable("--mcp-config <file>", "on Claude Code, also start this file's MCP servers"),
    );
  return withSandboxFlags(command);
}

/** Adds the flags of a command that runs a persona's commands. */
export function withSandboxFlags(command: Command): Command {
  command
    .option(...ROOT_OPTION)
    .option(...TRUST_OPTION)
    .addOption(repeatable("--allow-domain <host>", "open one host for this run"))
    .option("--no-sandbox", "run without the OS sandbox, on the check of command text alone")
    .option(...LOG_OPTION);
  return withScopeFlags(command);
}

/** Adds the arguments and flags of a command that takes a persona and starts MCP servers. */
export function withServerFlags(command: Command): Command {
  return command
    .usage(
      `<persona> [options] --config <file>
       persona ${command.name()} <persona> [options] --name <server> -- <command...>`,
    )
    .argument(...PERSONA_ARGUMENT)
    .argument("[command...]", "with --name, the command that starts the server")
    .option("--config <file>", "a JSON file with mcpServers")
    .option("--name <server>", "one server's name in rules, as in mcp__<server>__tool")
    .option(...ROOT_OPTION);
}

/** Adds the arguments and flags of `login` and `logout`. */
export function withLoginFlags(command: Command): Command {
  return command
    .argument("[servers...]", "their names in the file (default: all)")
    .requiredOption("--config <file>", "the file that lists the servers")
    .option(...ROOT_OPTION)
    .option("--json", "print {results}");
}
