import { posix } from "node:path";
import type { ShellCommand, ShellFile } from "./effects.js";
import type { Line } from "./line.js";

const absolute = ({ use: { cwd = "/", path } }: ShellFile): string => posix.resolve(cwd, path);

/** Whether the line could make a `.git` lead to the settings of another repository. */
function mayRedirect(gitFolder: string, { effects, state: { variables } }: Line): boolean {
  // A clone has settings of its own, unless a template or an option says otherwise.
  const isPlainClone = ({ source }: ShellFile): boolean =>
    /^git clone(?: (?:-q|--quiet|--depth[ =]\d+|[\w./][\w./:@-]*))+$/.test(source) &&
    !variables.may("change the environment");
  const placesIt = (file: ShellFile): boolean => {
    const { access, folder, removes } = file.use;
    if (access !== "write" || folder || removes) return false;
    const path = absolute(file);
    return (
      /\/(?:\.git|commondir)$/i.test(path) ||
      (`${gitFolder}/`.startsWith(`${path}/`) && !isPlainClone(file))
    );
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
  const { files, commands, writesFiles } = line.effects;
  const { project, variables } = line.state;
  const changesConfig = (file: ShellFile): boolean => {
    if (file.use.access !== "write" || !file.use.path.endsWith(".git/config")) return false;
    line.spend(files.length + commands.length);
    return mayRedirect(posix.dirname(absolute(file)), line);
  };
  // On a repository that exists, `git init` stores the working folder in its config.
  const startsAgain = ({ calls: [git, verb] }: ShellCommand): boolean =>
    git?.name === "git" &&
    verb?.name === "init" &&
    (git.has("--git-dir") || variables.isAssigned("GIT_DIR"));
  const tied = commands.find(startsAgain) ?? (writesFiles ? files.find(changesConfig) : undefined);
  if (!tied) return;
  const use = { access: "write", path: `${project.root}/.git/config` } as const;
  files.push({ source: tied.source, use, certainty: "known" });
}
