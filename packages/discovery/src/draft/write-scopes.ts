import { posix } from "node:path";
import { isSafe, TEMP } from "./safe-text.js";

const FILE_NAME = /^[\p{L}\p{N}_.@+-][\p{L}\p{N}_.@+ -]*$/u;
const WORKTREE = /^(?:\.claude\/worktrees|\.worktrees)\/[^/]+\//;
const MAX_SCOPES = 6;
const MAX_NAMED_FILES = 3;

/** The whole project. */
export const EVERYWHERE = "./**";

/** The temp folder. */
export const SCRATCH = "/tmp/**";

/** The pattern for a written path: its top folder. Undefined outside the project and the temp folder. */
export function scopeOf(path: string, root: string, isFolder = false): string | undefined {
  if (path === root) return undefined;
  if (!path.startsWith(`${root}/`)) return TEMP.test(path) ? SCRATCH : undefined;
  const names = path
    .slice(root.length + 1)
    .replace(WORKTREE, "")
    .split("/");
  // A rule for all of a dot folder could name the settings that are protected in it.
  const kept = names.slice(0, names[0]?.startsWith(".") ? 2 : 1);
  if (!kept.every((name) => isSafe(name, FILE_NAME))) return undefined;
  // A rule that names a file of secrets would let it be overwritten.
  if (/^\.env/.test(kept.at(-1) ?? "")) return undefined;
  if (names.length > kept.length) return `${kept.join("/")}/**`;
  return isFolder ? `${kept.join("/")}/**` : `./${kept.join("/")}`;
}

/** Maps each scope to the one that is written for it, which is wider when there are many. */
export function widenScopes(scopes: readonly string[], isScattered = false): Map<string, string> {
  const files = scopes.filter((scope) => /^\.\/[^./][^/]*$/.test(scope));
  const byKind = (scope: string): string => {
    const extension = posix.extname(scope);
    const alike = files.filter((file) => posix.extname(file) === extension);
    return extension && alike.length > MAX_NAMED_FILES && files.includes(scope)
      ? `./*${extension}`
      : scope;
  };
  const widened = scopes.map((scope) => [scope, byKind(scope)] as const);
  const inProject = new Set(widened.map(([, wide]) => wide).filter((wide) => wide !== SCRATCH));
  if (inProject.size <= MAX_SCOPES && !isScattered) return new Map(widened);
  return new Map(scopes.map((scope) => [scope, scope === SCRATCH ? scope : EVERYWHERE]));
}
