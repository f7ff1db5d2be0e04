import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Decision, Launch, ToolCall } from "@personakit/core";
import { configFolder } from "../folders.js";
import { type ProjectPlugin, skillPath } from "./project-plugin.js";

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

function judgeMentions(launch: Launch, text: string, cwd: string): Decision[] {
  return mentionedPaths(launch, text, cwd).map((file_path) =>
    launch.policy.check({ tool: "Read", input: { file_path } }),
  );
}

interface Session {
  readonly launch: Launch;
  readonly plugin: ProjectPlugin;
}

/** The refusal of a typed prompt that names, or whose `/skill` names, a file that may not be read. */
export function checkPrompt(session: Session, prompt: string, cwd: string): Decision | undefined {
  const [, skill, args] = /^\s*\/(\S+)(.*)/s.exec(prompt) ?? [];
  const { policy } = session.launch;
  const refuses = (call: ToolCall, decision: Decision | undefined): Decision | undefined => {
    if (decision?.verdict !== "deny") return undefined;
    policy.log?.add({ call, decision, by: "policy" });
    return decision;
  };
  for (const file_path of mentionedPaths(session.launch, prompt, cwd)) {
    const read = { tool: "Read", input: { file_path } };
    const refused = refuses(read, policy.check(read));
    if (refused) return refused;
  }
  const call = { tool: "Skill", input: { skill, args: args?.trim() }, cwd };
  return skill ? refuses(call, checkSkill(session, call)) : undefined;
}

/** The refusal of a skill whose text, with these arguments, names such a file. */
export function checkSkill(
  { launch, plugin }: Session,
  { input, cwd }: ToolCall,
): Decision | undefined {
  const config = configFolder(launch.env);
  const called = String(input?.skill).trim().replace(/^\//, "");
  const name = called.replaceAll(":", "/");
  const copy = [...plugin.files].filter(
    ([path]) => path.toLowerCase() === skillPath(called).toLowerCase(),
  );
  const text = [join(config, "skills", name, "SKILL.md"), join(config, "commands", `${name}.md`)]
    .filter((file) => existsSync(file))
    .map((file) => readFileSync(file, "utf8"))
    .concat(copy.map(([, copied]) => copied))
    .join("\n");
  // Which argument fills which placeholder is Claude Code's business, so each is tried in all.
  const args = String(input?.args ?? "");
  const words = args.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/["']/g, "")) ?? [];
  const templates = text.match(/@\S*\$\S+/g) ?? [];
  const filled = templates.flatMap((template) =>
    [args, ...words].map((word) => template.replace(/\$\w+(?:\[\d+\])?/g, () => word)),
  );
  const decisions = judgeMentions(launch, [text, ...filled].join("\n"), cwd ?? launch.cwd);
  // Nobody is asked before the file is inlined, so an `ask` refuses too.
  const refused = decisions.find(({ verdict }) => verdict !== "allow");
  return refused && { ...refused, verdict: "deny" };
}
