import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Decision, Launch } from "@personakit/core";

const MENTION = /(?<!\w)@(?:"([^"]+)"|(\S+))/g;

/** Claude Code inlines a prompt's `@file` without a tool call. Refuses one that may not be read. */
export function checkMentions(
  { policy, env }: Launch,
  prompt: string,
  cwd: string,
): Decision | undefined {
  for (const [, quoted, bare = ""] of prompt.matchAll(MENTION)) {
    const written = quoted ?? bare;
    // It drops a line range and closing punctuation.
    const names = [written, written.split("#")[0] ?? "", /^.*\w/.exec(written)?.[0] ?? ""];
    for (const name of names.filter(Boolean)) {
      const path = resolve(
        cwd,
        name.trim().replace(/^~(?=\/|$)/, () => env.HOME ?? homedir()),
      );
      if (!existsSync(path)) continue;
      const decision = policy.check({ tool: "Read", input: { file_path: path } });
      if (decision.verdict === "deny") return decision;
    }
  }
  return undefined;
}
