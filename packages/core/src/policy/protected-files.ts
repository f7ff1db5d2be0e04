import { memoize } from "../memoize.js";
import type { FileUse, SkipEntry } from "../paths/file-use.js";
import { findRestricted, type Hit } from "../paths/match-use.js";
import { expandPathPattern } from "../paths/path-glob.js";
import { PathSet, pathRule } from "../paths/path-set.js";
import { childOf, isInside, type PathKey, type Project, type Target } from "../paths/project.js";
import type { Persona } from "../persona/persona.js";
import { expandBraces, patternOf } from "../persona/rules/path-pattern.js";
import type { Rule } from "../persona/rules/rule.js";
import { profileByName } from "../tools/tool-profile.js";
import { rulesNaming } from "./naming-rules.js";
import { createScratchSettingsTest } from "./scratch-repositories.js";

const GIT_SETTINGS = "**/.git/{commondir,config,config.worktree,hooks}";

/** Files that decide what a persona may do, or that a host runs unasked. The first match decides. */
const PROTECTED = [
  // In a linked worktree `.git` is a file that says where the config is. The class keeps the
  // pattern from covering all that a `.git` folder holds.
  "./.gi[t]",
  GIT_SETTINGS,
  "**/.git/{modules,worktrees}/**/{commondir,config,config.worktree,hooks}",
  // This says which folder is a worktree, where the persona's rules also start.
  "**/.git/worktrees/*/gitdir",
  "**/.{mew,opencode,claude,agents,wave}/personas",
  "**/.{agents,wave}/pipelines",
  // One host can plant settings for another. These also match in the home folder.
  "**/.claude/{agents,commands,hooks,plugins,skills,settings.json,settings.local.json}",
  "**/.{codex,copilot,gemini,opencode}",
  "**/opencode.{json,jsonc}",
  "**/.cursor/{cli.json,cli-config.json,hooks,hooks.json,mcp.json}",
  "**/.vscode/{mcp,settings,tasks}.json",
  "**/.github/{agents,copilot,extensions,hooks,plugin,skills,lsp.json,mcp.json}",
  "**/.{mcp.json,husky,envrc}",
  "**/wave.{yaml,yml}",
  "./personas/*.md",
  "./pack.json",
  "~/.{gitconfig,claude.json}",
  "~/.config/{git/config,mew,opencode/personas,personakit}",
  "~/.config/opencode",
  "~/.{profile,bashrc,bash_aliases,bash_login,bash_logout,bash_profile}",
  "~/.{zshenv,zprofile,zshrc,zlogin,zlogout}",
  "~/.config/{direnv,fish,husky}",
  "~/{.config,Library/Application Support}/{Code,Cursor}/User/{mcp,settings,tasks}.json",
  "~/.wmind/packs",
  // A hook keeps its count of calls here.
  "~/.local/state/personakit",
  // Wherever XDG_CONFIG_HOME puts them.
  "**/{personakit,mew}/config.toml",
  "**/PERSONA.md",
];

const AT_ANY_DEPTH = new Set(PROTECTED.filter((pattern) => pattern.startsWith("**/")));

/** The allows and asks that name paths to change. */
export function writeAllowsOf({ allow, ask }: Persona): Rule[] {
  return [...allow.flatMap((list) => list.rules), ...ask].filter(({ tool, scope }) => {
    if (scope?.kind !== "path" || scope.implied) return false;
    const { builtIn, known } = profileByName({ name: tool });
    return builtIn ? !builtIn.readOnly : tool.startsWith("mcp__") && known?.like !== "Read";
  });
}

/** Keeps a persona from lifting its own limits: these files need an allow that names them. */
export class ProtectedFiles {
  readonly #project: Project;
  readonly #rules: readonly Rule[];
  /** The built-in patterns for any depth start with one of these names, here in lower case. */
  readonly #firstNames = new Set(
    [...AT_ANY_DEPTH].flatMap((pattern) => expandBraces(pattern.toLowerCase().split("/")[1] ?? "")),
  );
  readonly #writeAllows: readonly Rule[];
  readonly #naming = memoize(
    (pattern) => new PathSet(this.#allowsNaming(pattern), "allow", this.#project),
  );
  #isScratchSetting: ((real: PathKey) => boolean) | undefined;
  #all: PathSet | undefined;
  #anchored: PathSet | undefined;
  #atRoot: PathSet | undefined;

  constructor(persona: Persona, extra: readonly string[], project: Project) {
    const own = persona.files.map(patternOf);
    this.#rules = [...PROTECTED, ...extra, ...own].map(pathRule);
    this.#project = project;
    this.#writeAllows = writeAllowsOf(persona);
  }

  /** Every protected pattern. */
  get rules(): readonly Rule[] {
    return this.#rules;
  }

  /** A protected file that this write would change. */
  find(use: FileUse, target: Target): PathKey | undefined {
    if (this.#changesNoSetting(use, target)) return undefined;
    const scoped = use.recursive ? this.#atRootOnly(use, target) : use;
    const set = this.#setFor(scoped, target);
    return findRestricted(
      this.#project,
      set,
      scoped,
      target,
      (hit) => this.#isUnnamed(hit) && !this.#isScratch(hit, target),
    )?.key;
  }

  /** A hook compiles the patterns for one write, and most paths can match only a few of them. */
  #setFor(use: FileUse, { spelt, real }: Target): PathSet {
    if (this.#all) return this.#all;
    const compile = (rules: readonly Rule[]) => new PathSet(rules, "restrict", this.#project);
    const names = `${spelt}/${real.join("/")}`.toLowerCase().split("/");
    if (
      use.recursive ||
      use.from !== undefined ||
      names.some((name) => this.#firstNames.has(name))
    ) {
      this.#all = compile(this.#rules);
      return this.#all;
    }
    this.#anchored ??= compile(this.#rules.filter(({ text }) => !AT_ANY_DEPTH.has(text)));
    return this.#anchored;
  }

  /**
   * The allows that look narrower than `Write` and yet grant more, to every tool that writes: those
   * that name a path outside the project, then those that name each protected pattern.
   */
  namedWrites(): [outside: Rule[], ...unlocking: Rule[][]] {
    const outside = this.#writeAllows.filter(({ scope }) =>
      expandPathPattern(scope?.pattern ?? "", "allow", this.#project).some(
        ({ base }) => !isInside(base),
      ),
    );
    return [outside, ...this.#rules.map(({ text }) => this.#allowsNaming(text))];
  }

  /**
   * Narrows a walk to the protected files at the project's root. Otherwise a package's own
   * settings would stop `rm -r node_modules`.
   */
  #atRootOnly(use: FileUse, target: Target): FileUse {
    const project = this.#project;
    this.#atRoot ??= new PathSet(
      this.#rules.map(({ text }) => pathRule(text.replace(/^\*\*\//, "./"))),
      "restrict",
      project,
    );
    const atRoot = this.#atRoot;
    const folder = target.real.at(-1) ?? target.spelt;
    // A worktree may go whole, with its copies of the settings.
    const removes = use.keepsLastLink && !use.skip && use.from === undefined;
    const enters = (key: PathKey): boolean =>
      atRoot.mayReachInto(key) &&
      !(removes && key !== "" && project.worktrees.has(key, "possible"));
    if (!enters(folder)) return { ...use, recursive: false, from: undefined };
    const skip: SkipEntry = (relative, kind) => {
      const key = project.keyOf(childOf(project.absolute(folder), relative));
      const matters = kind === "directory" ? enters(key) : atRoot.match(key);
      return !matters || use.skip?.(relative, kind) === true;
    };
    return { ...use, skip };
  }

  #changesNoSetting({ folder, removes }: FileUse, { real }: Target): boolean {
    const project = this.#project;
    if (removes) return real.every((key) => !project.fs.stat(project.absolute(key)));
    // An empty folder holds none. In `.git`, or in a file's place, it could get in the way.
    return folder === true && !real.some((key) => /(?:^|\/)\.git(?:\/|$)|[^/]\.\w+$/i.test(key));
  }

  #isScratch({ rule, key }: Hit, { real }: Target): boolean {
    if (rule.text !== GIT_SETTINGS || isInside(key)) return false;
    this.#isScratchSetting ??= createScratchSettingsTest(this.#project);
    return real.every(this.#isScratchSetting);
  }

  readonly #isUnnamed = ({ rule, key }: Hit): boolean => !this.#naming(rule.text).match(key);

  #allowsNaming(pattern: string): Rule[] {
    return rulesNaming(pattern, this.#writeAllows, this.#project);
  }
}
