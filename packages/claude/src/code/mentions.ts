import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Decision, Launch } from "@personakit/core";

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
