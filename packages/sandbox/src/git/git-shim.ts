import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  findProgram,
  type ProgramLimits,
  quoteWord,
  realPath,
  runGit,
} from "@personakit/core/internal";
import type { Mount } from "../mount.js";
import type { ShimContext } from "../shims/context.js";
import { writeScript } from "../shims/program-shims.js";
import type { ShimCall } from "../shims/shim-call.js";
import { GLOBALS_WITH_VALUE, splitGitCall } from "./arguments.js";
import { standInFilter } from "./stand-in-filter.js";

/** They print no file, change none and save no setting, so only a rule can be about them. */
const QUIET = `rev-parse ls-files ls-tree for-each-ref show-ref merge-base describe check-ignore
  check-attr hash-object var version status maintenance`.split(/\s+/);

/** Whatever git these start directly is their own work: `git stash` is no `git reset --hard`. */
const SELF_CONTAINED = `stash|worktree|pull|merge|cherry-pick|revert|am|fetch|push|clone|remote|gc|maintenance|repack|receive-pack|upload-pack`;
const UNCHECKED_STEPS = "rebase:stash|rebase:commit|rebase:notes|rebase:format-patch|rebase:am";
/** Steps that no rule is about, but that may change a locked file or save a setting. */
const CHECKED_STEPS =
  "pull:merge|pull:rebase|worktree:branch|stash:checkout|bisect:checkout|bisect--helper:checkout";

/** Whether git itself makes this call, as a step of one that the rules have passed. */
export function isStepOfGit({ parent, words }: ShimCall): boolean {
  return CHECKED_STEPS.split("|").includes(`${parent}:${splitGitCall(words).subcommand}`);
}

/** The one git that is known to run from another path. Others may find their files from their own. */
const SYSTEM_GIT = "/usr/bin/git";

/** Puts our `git` on PATH and before git's own children. The mounts also catch an absolute path. */
export async function installGitShim(
  { policy, env, folder, bash }: ShimContext,
  bin: string,
  ask: string,
  rules: ProgramLimits["rules"],
): Promise<Mount[]> {
  const search = { root: policy.root, env };
  const git = findProgram("git", search);
  if (!git) return [];
  const programs =
    env.GIT_EXEC_PATH ??
    ["lib", "libexec"]
      .map((lib) => join(realPath(git), "../..", lib, "git-core"))
      .find(existsSync) ??
    String((await runGit(["--exec-path"], search)).stdout).trim();
  // On macOS, /usr/bin/git is only a stub until the developer tools are installed.
  if (!existsSync(programs)) return [];

  const [shim, links, moved] = [join(bin, "git"), join(folder, "git-core"), join(folder, "git")];
  mkdirSync(links);
  for (const name of new Set(["git", ...readdirSync(programs)])) {
    const isOurs = /^git(?:-push|-send-pack)?$/.test(name);
    symlinkSync(isOurs ? shim : `${programs}/${name}`, `${links}/${name}`);
  }
  writeFileSync(moved, "");
  const quiet = QUIET.filter((name) =>
    rules.every(({ program, args: [first = "*"] }) => {
      return (
        program !== "git" || (/^\w/.test(first) && !name.startsWith(first.split("*")[0] ?? ""))
      );
    }),
  );
  writeScript(
    shim,
    bash,
    `pk_name=git pk_git=${quoteWord(git)} pk_parent= pk_sub= pk_skip=
[[ -s ${quoteWord(moved)} ]] && pk_git=${quoteWord(moved)}
case \${0##*/} in git-*) pk_sub=\${0##*/}; set -- "\${pk_sub#git-}" "$@"; pk_sub= ;; esac
for pk_word; do
  if [[ $pk_skip ]]; then pk_skip=; continue; fi
  case $pk_word in ${GLOBALS_WITH_VALUE.join("|")}) pk_skip=1 ;; -*) ;; *) pk_sub=$pk_word; break ;; esac
done
[[ $PERSONAKIT_GIT == "$PPID "* ]] && pk_parent=\${PERSONAKIT_GIT#* }
export GIT_EXEC_PATH=${quoteWord(links)} PERSONAKIT_GIT="$$ $pk_sub"
${standInFilter(policy.root)}
# A hook must not inherit the private settings of the git that runs it.
[[ $GIT_COMMON_DIR == "$PERSONAKIT_GIT_SETTINGS" && $pk_parent:$pk_sub != pull:fetch ]] && unset GIT_COMMON_DIR
${ask}
pk_child() { (PERSONAKIT_GIT=; exec "$BASH" -pc 'PERSONAKIT_GIT="$$ $0" exec -a git "$@"' "$pk_sub" "$pk_git" "$@"); }
case $pk_parent:$pk_sub in
  *:push|*:send-pack|${CHECKED_STEPS}) pk_ask "$@" ;;
  ${SELF_CONTAINED.replaceAll("|", ":*|")}:*|${UNCHECKED_STEPS}) ;;
  ${["''", ...quiet.map((name) => `*:${name}`)].join("|")})
    [[ $pk_sub == status ]] && for pk_word; do
      case $pk_word in -v*|-[!-]*v*|--v*) pk_ask "$@"; break ;; esac
    done ;;
  *) pk_ask "$@" ;;
esac
exec -a git "$pk_git" "$@"`,
  );
  if (realPath(git) !== SYSTEM_GIT) return [];
  const copies = new Set([SYSTEM_GIT, realPath(join(programs, "git"))].filter(existsSync));
  return [
    { path: moved, kind: "read-only", source: SYSTEM_GIT },
    ...[...copies].map((path): Mount => ({ path, kind: "read-only", source: shim })),
  ];
}
