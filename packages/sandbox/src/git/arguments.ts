import { parseArgs } from "node:util";

/** Git's own options that take the next word. */
export const GLOBALS_WITH_VALUE =
  "-C -c --git-dir --work-tree --namespace --super-prefix --config-env --attr-source".split(" ");

/** `git`, its own options, the subcommand, and that one's arguments. */
export function splitGitCall(words: readonly string[]) {
  let at = 1;
  while (words[at]?.startsWith("-")) at += GLOBALS_WITH_VALUE.includes(words[at] ?? "") ? 2 : 1;
  return { globals: words.slice(1, at), subcommand: words[at] ?? "", args: words.slice(at + 1) };
}

const PICKING = "-m --mainline -X --strategy-option --strategy --cleanup";
const PATHS_FILE = "--pathspec-from-file";

/** The options that take the next word, which would otherwise pass for an operand. */
const WITH_VALUE: Readonly<Record<string, string>> = {
  add: `--chmod ${PATHS_FILE}`,
  am: "-C -p --directory --exclude --include --whitespace --patch-format --resolvemsg",
  apply: "-C -p --directory --exclude --include --whitespace",
  checkout: `-b -B --orphan --conflict ${PATHS_FILE}`,
  "cherry-pick": PICKING,
  clean: "-e --exclude",
  commit: `-m --message -F --file -c -C -t --author --date --fixup --squash --trailer --cleanup --reuse-message --reedit-message --template ${PATHS_FILE}`,
  config: "-f --file --blob -t --type --default --comment --value --url",
  merge: "-m --message -F --file -s --strategy -X --strategy-option --into-name --cleanup",
  push: "-o --push-option --repo --exec --receive-pack --recurse-submodules",
  rebase: "--onto -s --strategy -X --strategy-option -x --exec -C --whitespace --empty",
  reset: PATHS_FILE,
  restore: `-s --source --conflict ${PATHS_FILE}`,
  revert: PICKING,
  rm: PATHS_FILE,
  stash: `-m --message ${PATHS_FILE}`,
  switch: "-c -C --create --force-create --orphan --conflict",
};

/** A subcommand's arguments. */
export class GitArguments {
  /** The words before `--` that are no option. */
  readonly operands: string[] = [];
  /** The words after `--`, if there is one. */
  readonly afterDashes: string[] | undefined;
  readonly options: { readonly name: string; readonly value: string | undefined }[] = [];

  constructor(subcommand: string, args: readonly string[]) {
    const names = Object.hasOwn(WITH_VALUE, subcommand) ? WITH_VALUE[subcommand]?.split(" ") : [];
    const options = Object.fromEntries(
      (names ?? []).map((name) => [name.replace(/^-+/, ""), { type: "string" } as const]),
    );
    const { tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === "option-terminator") this.afterDashes = [];
      else if (token.kind === "positional") (this.afterDashes ?? this.operands).push(token.value);
      else this.options.push({ name: token.rawName, value: token.value });
    }
  }

  /** All the words that are no option. */
  get positionals(): string[] {
    return [...this.operands, ...(this.afterDashes ?? [])];
  }

  /** Whether one of these options is given. Git also takes the start of a long one. */
  has(...names: string[]): boolean {
    return this.options.some(({ name }) =>
      names.some((wanted) => wanted === name || (name.length > 4 && wanted.startsWith(name))),
    );
  }

  /** The last value of one of these options. */
  value(...names: string[]): string | undefined {
    return this.options.findLast(({ name }) => names.includes(name))?.value;
  }
}
