import { posix } from "node:path";
import type { ShellFile } from "./effects.js";
import type { Line } from "./line.js";

const absolute = ({ use: { cwd = "/", path } }: ShellFile): string => posix.resolve(cwd, path);

/** Whether the line could make a `.git` lead to the settings of another repository. */
function mayRedirect(gitFolder: string, { effects, state: { variables } }: Line): boolean {
  const placesIt = (file: ShellFile): boolean => {
    const { access, from, keepsLastLink, recursive, folder } = file.use;
    const removes = keepsLastLink && recursive && from === undefined;
    if (access !== "write" || folder || removes) return false;
    const path = absolute(file);
    return /\/(?:\.git|commondir)$/i.test(path) || `${gitFolder}/`.startsWith(`${path}/`);
  };
  const linksIt = (word: string): boolean =>
    /^(?:worktree$|--sep|GIT_\w*(?:DIR|CONFIG)=)/.test(word);
  return (
    variables.may("set any variable") ||
    ["GIT_DIR", "GIT_COMMON_DIR", "GIT_CONFIG"].some((name) => variables.isAssigned(name)) ||
    effects.commands.some(({ words }) => words.some(linksIt)) ||
    effects.files.some(placesIt)
  );
}

/**
 * The settings of a scratch repository are free to change. A line that could tie such a repository
 * to the project, as `git worktree add` does, counts as changing the project's as well.
 */
export function noteBorrowedConfig(line: Line): void {
  const { files } = line.effects;
  const configs = files.filter(
    ({ use }) => use.access === "write" && use.path.endsWith(".git/config"),
  );
  const tied = configs.find((file) => {
    line.spend(files.length + line.effects.commands.length);
    return mayRedirect(posix.dirname(absolute(file)), line);
  });
  if (tied)
    files.push({
      ...tied,
      use: { access: "write", path: `${line.state.project.root}/.git/config` },
    });
}
