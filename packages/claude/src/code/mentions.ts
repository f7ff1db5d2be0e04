import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Decision, Launch, ToolCall } from "@personakit/core";

const MENTION = /(?<![A-Za-z0-9])@(?:"([^"\n]+)"|((?:\\ |\S)+))/g;

/** The existing paths that a text names as `@path`. Claude Code inlines them without a tool call. */
export function mentionedPaths({ env }: Launch, text: string, folder: string): string[] {
  const names = [...text.matchAll(MENTION)].flatMap(([, quoted, bare = ""]) => {
    const written = quoted ?? bare.replaceAll("\\ ", " ");
    // It drops a line range and closing punctuation.
    return [written, written.split("#")[0] ?? "", /^.*[A-Za-z0-9]/.exec(written)?.[0] ?? ""];
  });
  return [...new Set(names)]
    .filter(Boolean)
    .map((name) => name.trim().replace(/^~(?=\/|$)/, () => env.HOME ?? homedir()))
    .map((name) => resolve(folder, name))
    .filter((path) => existsSync(path));
}

/** The refusal of a typed prompt that names a file which the persona may not read. */
export function checkMentions(launch: Launch, prompt: string, cwd: string): Decision | undefined {
  return mentionedPaths(launch, prompt, cwd)
    .map((file_path) => launch.policy.check({ tool: "Read", input: { file_path } }))
    .find(({ verdict }) => verdict === "deny");
}

/** The refusal of one of the user's skills whose text, with these arguments, names such a file. */
export function checkSkill(launch: Launch, { input, cwd }: ToolCall): Decision | undefined {
  const { CLAUDE_CONFIG_DIR, HOME = homedir() } = launch.env;
  const config = CLAUDE_CONFIG_DIR || join(HOME, ".claude");
  const name = String(input?.skill).trim().replace(/^\//, "").replaceAll(":", "/");
  const text = [join(config, "skills", name, "SKILL.md"), join(config, "commands", `${name}.md`)]
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  // Which argument fills which placeholder is Claude Code's business, so each is tried in all.
  const args = String(input?.args ?? "");
  const words = args.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/["']/g, "")) ?? [];
  const templates = text.match(/@\S*\$\S+/g) ?? [];
  const filled = templates.flatMap((template) =>
    [args, ...words].map((word) => template.replace(/\$\w+(?:\[\d+\])?/g, () => word)),
  );
  return checkMentions(launch, [text, ...filled].join("\n"), cwd ?? launch.cwd);
}
