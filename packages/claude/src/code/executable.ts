import { join, resolve } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { findProgram, isProgram, isWithin, realPath, splitPath } from "@personakit/core/internal";

const NAME = process.platform === "win32" ? "claude.exe" : "claude";

/** The Claude Code to start: the one that the caller named, or the user's own on PATH. */
export function findExecutable(
  launch: Pick<Launch, "env"> & { readonly policy: { readonly root: string } },
  named?: string,
): string {
  const search = { root: launch.policy.root, env: launch.env };
  // A project that supplies the running program is trusted already, as with `npx persona`.
  const script = process.argv[1];
  const isTrusted = script && isWithin(realPath(launch.policy.root), realPath(script));
  const supplied = isTrusted ? splitPath(search).cloned.map((at) => join(at, NAME)) : [];
  const found = named
    ? [resolve(named)].find(isProgram)
    : (findProgram(NAME, search) ?? supplied.find(isProgram));
  if (found) return found;
  const problem = named
    ? `${named} is not a program.`
    : "Claude Code is not on PATH. A copy that the project supplies is not used.";
  const cure = "Install it with: npm install --global @anthropic-ai/claude-code";
  throw PersonaError.of("claude-missing", `${problem} ${cure}`);
}
