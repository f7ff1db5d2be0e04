import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isProgram, quoteWord } from "@personakit/core/internal";
import type { Env, ShimContext } from "./context.js";

/** Writes a bash script. `-p` keeps the caller's functions, options and `BASH_ENV` out of it. */
export function writeScript(path: string, bash: string, text: string): void {
  writeFileSync(path, `#!${bash} -p\n${text}\n`, { mode: 0o755 });
}

/** The real program is the next on PATH, so that a project's or a version manager's own is kept. */
const START_NEXT_ON_PATH = `pk_rest=$PATH: pk_first= pk_passed=
while [[ $pk_rest ]]; do
  pk_next=\${pk_rest%%:*} pk_rest=\${pk_rest#*:}
  pk_next=\${pk_next:-.}/$pk_name
  [[ -f $pk_next && -x $pk_next ]] || continue
  if [[ $pk_next -ef $0 ]]; then pk_passed=1
  elif [[ $pk_passed ]]; then exec -a "$pk_name" "$pk_next" "$@"
  else pk_first=\${pk_first:-$pk_next}
  fi
done
[[ $pk_first ]] && exec "$pk_first" "$@"
echo "$pk_name: command not found" >&2
exit 127`;

/** Puts a shim before each program that a rule names, and keeps the shims' folder on PATH. */
export class ProgramShims {
  readonly #context: ShimContext;
  readonly #bin: string;
  readonly #ask: string;
  readonly #missing: Set<string>;
  readonly #keepers: Env = {};

  constructor(context: ShimContext, bin: string, ask: string, programs: readonly string[]) {
    const { folder, bash, policy, env } = context;
    this.#context = context;
    this.#bin = bin;
    this.#ask = ask;
    this.#missing = new Set(programs);
    const putFirst = `PATH=${quoteWord(bin)}:$PATH`;
    // A login shell's profile may set PATH anew, and bash reads this after it. So may a file that
    // is sourced later, such as a host's saved settings or a venv's, and the trap follows each.
    const keepFirst = `{ [[ $PATH == ${quoteWord(bin)}:* ]] || ${putFirst}; } 2>/dev/null`;
    const startup = join(folder, "bash-env");
    writeFileSync(
      startup,
      `if [ -r "\${PERSONAKIT_BASH_ENV-}" ]; then . "$PERSONAKIT_BASH_ENV"; fi
case :$PATH: in *:${quoteWord(bin)}:*) ;; *) ${putFirst} ;; esac
trap ${quoteWord(keepFirst)} RETURN\n`,
    );
    this.#keepers = { BASH_ENV: startup };
    if (programs.length === 0 || choosesScriptShell(policy.root, env)) return;
    // Package managers put node_modules/.bin first, and then start this shell.
    const shell = join(folder, "sh");
    writeScript(shell, bash, `${putFirst} exec /bin/sh "$@"`);
    this.#keepers = { ...this.#keepers, npm_config_script_shell: shell };
  }

  /** A command's variables. Only an installed program gets a shim, so `command -v` stays true to life. */
  prepare(env: Env): Env {
    const { policy, bash } = this.#context;
    const path = env.PATH ?? "/usr/bin:/bin";
    const folders = [...path.split(delimiter), join(policy.root, "node_modules/.bin")];
    for (const name of this.#missing) {
      const places = folders.map((folder) => join(folder, name));
      if (!places.some((place) => existsSync(place) && isProgram(place))) continue;
      this.#missing.delete(name);
      const text = `pk_name=${quoteWord(name)} pk_parent=\n${this.#ask}\npk_ask "$@"\n${START_NEXT_ON_PATH}`;
      writeScript(join(this.#bin, name), bash, text);
    }
    return {
      ...env,
      ...this.#keepers,
      ...(env.BASH_ENV && { PERSONAKIT_BASH_ENV: env.BASH_ENV }),
      PATH: `${this.#bin}${delimiter}${path}`,
    };
  }
}

function choosesScriptShell(root: string, env: Env): boolean {
  if (Object.keys(env).some((name) => /^npm_config_script.shell$/i.test(name))) return true;
  const files = [`${root}/.npmrc`, `${root}/pnpm-workspace.yaml`, `${env.HOME}/.npmrc`];
  return files.some((file) => {
    try {
      return /^\s*script-?shell\b/im.test(readFileSync(file, "utf8"));
    } catch {
      return false;
    }
  });
}
