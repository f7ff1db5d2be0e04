import { join } from "node:path";
import { formatRefusal } from "@personakit/core";
import { isHarmlessSetting, quoteWord, runGit } from "@personakit/core/internal";
import { showCommand } from "../shims/command-rules.js";
import type { ShimContext } from "../shims/context.js";
import { fail, quoteWords } from "../shims/shim-call.js";
import { editInPlace } from "./edit-settings.js";
import type { GitCall } from "./git-call.js";
import type { Repository } from "./repository.js";

type Settings = Map<string, string[]>;

const NAMES_REMOTE = /^(?:branch\..+\.(?:push)?remote|remote\.pushdefault)$/is;
const ADDRESS = /^(remote|submodule)\.(.+)\.url$/is;
/** What hosting tools and `git submodule` note down. None of it runs anything. */
const NOTES =
  /^(?:branch\..+\.(?:vscode|gh)-merge-base|remote\..+\.(?:gh-resolved|tagopt)|submodule\..+\.active)$/s;
const MOST_KEYS = 1000;

/** Whether a call may write the repository's settings. */
export async function savesSettings(call: GitCall): Promise<boolean> {
  const { subcommand, given, args } = call;
  const words = given.positionals;
  switch (subcommand) {
    case "config":
      return (
        !given.has("--global", "--system", "-f", "--file", "--blob", "-l", "--list") &&
        !given.options.some(({ name }) => name.startsWith("--get")) &&
        !/^(?:get|list)$/.test(words[0] ?? "") &&
        (words.length > 1 || given.has("--unset", "--unset-all", "--remove-section"))
      );
    case "branch":
      return (
        words.length > 0 ||
        given.has("--set-upstream-to", "-u", "--unset-upstream", "--edit-description")
      );
    case "checkout":
    case "switch": {
      if (given.has("-b", "-B", "-c", "-C", "--create", "--force-create", "-t", "--track"))
        return true;
      // A name that git does not know yet may be a remote's branch.
      const [name] = given.operands;
      return name !== undefined && !(await call.resolve(name));
    }
    case "fetch":
    case "pull":
      return given.has("--set-upstream");
    case "remote":
      return /^(?:add|rename|remove|rm|set-url|set-branches)$/.test(words[0] ?? "");
    default:
      return (
        subcommand === "push" ||
        (subcommand === "submodule--helper" &&
          (/^(?:init|add)$/.test(args[0] ?? "") || given.has("--init")))
      );
  }
}

/** Lets git write a copy of the read-only settings, and saves the harmless changes from outside. */
export class SettingsKeeper {
  readonly #context: ShimContext;
  readonly #file: string;
  readonly #commonDir: string;
  /** Saves take turns, so that none has to start again. */
  #saving: Promise<unknown> = Promise.resolve();

  constructor(context: ShimContext, { commonDir }: Repository) {
    this.#context = context;
    this.#commonDir = commonDir;
    this.#file = join(commonDir, "config");
  }

  get isLocked(): boolean {
    return this.#context.whyLocked(this.#file) !== undefined;
  }

  /** Runs the call, and resolves to the shim's last step. */
  async run(call: GitCall): Promise<string> {
    const { shim } = call;
    const [from, to] = [quoteWord(this.#commonDir), quoteWord(await call.temporary(""))];
    // Git takes the copy for another work tree, which would hold the branch that is being rebased.
    const inProgress = call.subcommand === "branch" ? "" : "|BISECT_*|rebase-*";
    const { ok } = await shim.query(
      [
        `pk_links=(${from}/shallow) && for pk_word in ${from}/*; do case \${pk_word##*/} in HEAD|config|shallow|input-*${inProgress}) ;; *) pk_links+=("$pk_word") ;; esac; done`,
        `command -p ln -s "\${pk_links[@]}" ${to}`,
        `pk_config=$(<${from}/config) pk_head=$(<${from}/HEAD)`,
        `printf '%s\\n' "$pk_config" >${to}/config`,
        `printf '%s\\n' "$pk_head" >${to}/HEAD`,
        `printf '%s\\n' ${from} >${to}/commondir`,
      ].join(" && "),
    );
    if (!ok) throw new Error("git's settings cannot be copied");
    await shim.run(
      `GIT_COMMON_DIR=${to} PERSONAKIT_GIT_SETTINGS=${to} ${call.command()}; pk_status=$?`,
    );
    const list = '"$pk_git" config -z --list --file';
    const { text } = await shim.query(
      // Renaming the current branch updates the HEAD that lies beside the settings.
      `pk_word=$(<${to}/HEAD)
      [[ $pk_word == "$pk_head" ]] || "$pk_git" --git-dir ${from} symbolic-ref HEAD "\${pk_word#ref: }"
      [[ $(<${to}/config) == "$pk_config" ]] || { printf '%s\\n' "$pk_config" | ${list} -; printf '\\0\\0'; ${list} ${to}/config; }`,
    );
    if (text === "") return "exit $pk_status";
    const [before = "", after = ""] = text.split(/\0{2,}/);
    const saved = this.#saving.then(() => this.#save(call, parse(before), parse(after)));
    this.#saving = saved.catch(() => {});
    return (await saved) ?? "exit $pk_status";
  }

  /** Resolves to a failing last step if a key is refused. Keys that the call left alone are not touched. */
  async #save(call: GitCall, before: Settings, after: Settings): Promise<string | undefined> {
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (key) => JSON.stringify(before.get(key)) !== JSON.stringify(after.get(key)),
    );
    if (changed.length > MOST_KEYS) throw new Error("it changes too many settings");
    // A branch may follow a remote that the same call has added or renamed.
    changed.sort((a, b) => Number(NAMES_REMOTE.test(a)) - Number(NAMES_REMOTE.test(b)));
    let refused: string[] = [];
    await editInPlace(this.#file, this.#context.folder, async (draft) => {
      refused = [];
      for (const key of changed) {
        const values = after.get(key) ?? [];
        if (await this.#isHarmless(draft, key, values)) await this.#set(draft, key, values);
        else refused.push(key);
      }
    });
    if (refused.length === 0) return undefined;
    const command = showCommand(call.shim.words);
    const cause = this.#context.whyLocked(this.#file);
    const decision = {
      verdict: "deny",
      rule: cause?.rule ?? null,
      reason: `\`${command}\` changed ${showCommand(refused)} in git's settings, which was not saved. ${cause?.reason}`,
      hint: `Ask the user to run it, or pass the setting to one command with git -c. ${cause?.hint ?? ""}`.trim(),
    } as const;
    this.#context.report({ call: { tool: "Bash", input: { command } }, decision });
    return fail(formatRefusal(decision));
  }

  async #set(draft: string, key: string, [first, ...more]: readonly string[]): Promise<void> {
    const edits = [
      first === undefined ? ["--unset-all", "--", key] : ["--replace-all", "--", key, first],
      ...more.map((value) => ["--add", "--", key, value]),
    ];
    for (const edit of edits) {
      const { ok, stderr } = await this.#config(draft, edit);
      // Unsetting a key that is gone already fails without a message of git's.
      if (!ok && /^(?:error|fatal):/.test(stderr)) throw new Error(stderr.trim());
    }
  }

  #config(draft: string, args: readonly string[]) {
    const { policy, env } = this.#context;
    return runGit(["config", "--file", draft, ...args], { root: policy.root, env, cwd: "/" });
  }

  async #isHarmless(draft: string, key: string, values: readonly string[]): Promise<boolean> {
    const { policy, whyLocked } = this.#context;
    if (whyLocked(join(this.#commonDir, "HEAD")) || values.length > MOST_KEYS) return false;
    if (NAMES_REMOTE.test(key)) {
      // An address in place of a name would send the user's next push there.
      for (const name of values) {
        if (name !== "." && !(await this.#config(draft, ["--get", "--", `remote.${name}.url`])).ok)
          return false;
      }
      return true;
    }
    const [, kind, name = ""] = ADDRESS.exec(key) ?? [];
    if (kind === undefined) return isHarmlessSetting(key) || NOTES.test(key);
    // A remote that exists keeps its address.
    if (kind === "remote" && (await this.#config(draft, ["--get", "--", key])).ok) return false;
    // A program may set an address only if the persona could.
    return values.every((url) => {
      const words = kind === "remote" ? [name, url] : [url];
      const input = { command: `git ${kind} add ${quoteWords(words)}` };
      const isPlain = !words.some((word) => /^-|::/.test(word));
      return isPlain && policy.check({ tool: "Bash", input, shell: "bash" }).verdict === "allow";
    });
  }
}

/** Reads `git config -z --list`. A key without a value is true. */
function parse(text: string): Settings {
  const settings: Settings = new Map();
  for (const entry of text.split("\0").filter(Boolean)) {
    const [, key = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(entry) ?? [];
    if (!settings.get(key)?.push(value)) settings.set(key, [value]);
  }
  return settings;
}
