import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Launch, LIMITS } from "@personakit/core";
import { isWithin, realPath } from "@personakit/core/internal";
import { foldersDownTo, type UsersConfig } from "./settings.js";

const DEFAULT_BYTES = 32 * 1024;

/**
 * The project's instruction files, as Codex would choose them if it trusted the project: one from
 * each folder down to the working directory. A link may lead to a file that the persona may not read.
 */
export function projectInstructions({ policy, cwd }: Launch, config: UsersConfig): string {
  const root = realPath(policy.root);
  const names = [
    "AGENTS.override.md",
    "AGENTS.md",
    ...(config.project_doc_fallback_filenames ?? []),
  ];
  const isUsable = (path: string): boolean => {
    const stats = statSync(realPath(path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0 || stats.size > LIMITS.manifestBytes) return false;
    return policy.checkPath(path, "read").verdict === "allow";
  };
  const sections = foldersDownTo(realPath(cwd))
    .filter((folder) => isWithin(root, folder))
    .flatMap((folder) => names.map((name) => join(folder, name)).find(isUsable) ?? [])
    .map((path) => `# Instructions from ${path}\n\n${readFileSync(path, "utf8").trim()}`);
  const most = config.project_doc_max_bytes ?? DEFAULT_BYTES;
  return Buffer.from(sections.join("\n\n")).toString("utf8", 0, most);
}
