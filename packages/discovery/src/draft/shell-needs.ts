import { posix } from "node:path";
import type { Persona, Rule } from "@personakit/core";
import {
  analyzeLine,
  CommandGrant,
  fillUnknown,
  isKnown,
  isLoopback,
  type LineEffects,
  mayRunCode,
  type Project,
  programFinder,
  type ShellCommand,
} from "@personakit/core/internal";
import { builtInRuleSets } from "../built-ins.js";
import { patternFor, withoutFolder } from "./command-pattern.js";
import type { Needs } from "./needs.js";
import { personaWith } from "./persona-file.js";
import { HOST, isSafe, NAME } from "./safe-text.js";
import { sideEffectsOf } from "./side-effects.js";
import { SCRATCH, scopeOf } from "./write-scopes.js";

const MAX_CACHED_GRANTS = 2000;

/** Works out which rules and rule sets shell lines need. */
export class ShellNeeds {
  readonly #needs: Needs;
  readonly #project: Project;
  readonly #programs = programFinder();
  readonly #given: CommandGrant;
  readonly #ruleSets: (readonly [string, CommandGrant])[];
  readonly #drafted = new Map<string, CommandGrant>();

  /** `given` has the rules that the draft starts with. */
  constructor(needs: Needs, project: Project, given: Persona) {
    this.#needs = needs;
    this.#project = project;
    this.#given = this.#grantOf(given);
    this.#ruleSets = builtInRuleSets().map((set) => [set.name, this.#grantOf(set)]);
  }

  /** Counts what a line needs. Returns why it was left out, if it was. */
  add(line: string, cwd: string): string | undefined {
    let effects: LineEffects;
    try {
      effects = analyzeLine(line, cwd, this.#project, this.#programs);
    } catch {
      return "the line cannot be checked";
    }
    if (effects.unknowns.length > 0) return "the line runs code that is known only at run time";
    const judged = effects.commands.filter(({ implied }) => !implied);
    // Glue needs a rule only when the line has nothing else.
    const needed = judged.every(({ glue }) => glue) ? judged : judged.filter(({ glue }) => !glue);
    const [rules, ruleSets] = [new Set<string>(), new Set<string>()];
    for (const command of needed) {
      const covers = this.#coverTest(command, effects);
      if (covers(this.#given)) continue;
      const set = this.#ruleSets.find(([, grant]) => covers(grant));
      // Its allow for `cd` is what lets git work in another folder.
      if (withoutFolder(command) !== (command.plainWords ?? command.words))
        ruleSets.add("read-shell");
      if (set) {
        ruleSets.add(set[0]);
        continue;
      }
      const pattern = patternFor(command, effects.commands, this.#project);
      if (!pattern || !covers(this.#grantFor(`Bash(${pattern})`))) {
        const name = command.calls[0]?.name;
        const isListed = isSafe(name, NAME) && this.#programs(name) !== undefined;
        return `only a rule that allows too much would cover ${isListed ? `that use of ${name}` : "a command"}`;
      }
      rules.add(`Bash(${pattern})`);
    }
    const problem = this.#addFiles(effects);
    if (problem) return problem;
    for (const rule of rules) this.#needs.rules.add(rule);
    for (const name of ruleSets) this.#needs.ruleSets.add(name);
    this.#addReach(effects);
    return undefined;
  }

  #addFiles({ files, commands }: LineEffects): string | undefined {
    const { root } = this.#project;
    const [direct, byPrograms] = [new Set<string>(), new Set<string>()];
    for (const { use, certainty, via, destroys } of files) {
      if (use.access !== "write" || certainty === "guess" || destroys === "only") continue;
      if (certainty === "unknown")
        return "the line writes to a path that is known only at run time";
      const path = posix.resolve(use.cwd ?? root, use.path);
      const scope = scopeOf(fillUnknown(path, "\uffff"), root, use.folder || use.recursive);
      // Where mktemp fails, `$(mktemp).md` is a name in the project.
      if (scope?.startsWith("./.") && commands.some(({ words }) => words[0] === "mktemp")) continue;
      if (scope) (via === undefined ? byPrograms : direct).add(scope);
      else if (via !== undefined) return OUTSIDE;
    }
    for (const scope of direct) this.#needs.addWrite("Write", scope);
    for (const scope of byPrograms)
      if (scope !== SCRATCH && !/^(?:\.\/)?\.git(?:\/|$)/.test(scope))
        this.#needs.programWrites.add(scope);
    return undefined;
  }

  #addReach({ hosts, commands }: LineEffects): void {
    const needs = this.#needs;
    for (const { host, url } of hosts) {
      const port = url && isKnown(url) && URL.canParse(url) && new URL(url).port;
      if (host && isLoopback(host)) needs.shellHosts.add(`localhost:${port || 80}`);
      else if (isSafe(host, HOST)) needs.shellHosts.add(host);
    }
    for (const command of commands) {
      needs.runsCode ||= mayRunCode(command, {});
      const { hosts: usual, writes } = sideEffectsOf(withoutFolder(command));
      for (const host of usual) needs.otherHosts.add(host);
      for (const path of writes) needs.programWrites.add(path);
    }
  }

  /** Tries a grant on one command of a line, with the commands that its allow would cover too. */
  #coverTest(command: ShellCommand, effects: LineEffects): (grant: CommandGrant) => boolean {
    const own = { ...command, plainWords: withoutFolder(command) };
    const inner = effects.commands.filter(({ runner, implied }) => implied && runner === command);
    return (grant) => "text" in grant.cover("", { ...effects, commands: [own, ...inner] });
  }

  #grantFor(rule: string): CommandGrant {
    let grant = this.#drafted.get(rule);
    if (!grant) {
      if (this.#drafted.size >= MAX_CACHED_GRANTS) this.#drafted.clear();
      grant = this.#grantOf(personaWith({ allowed_tools: [rule] }));
      this.#drafted.set(rule, grant);
    }
    return grant;
  }

  #grantOf({ allow, ask }: Persona): CommandGrant {
    const isShell = ({ tool, scope }: Rule) => tool === "Bash" && scope !== undefined;
    const rules = [...allow.flatMap((list) => list.rules), ...ask].filter(isShell);
    return new CommandGrant({ rules, key: "", hint: "", reasons: "" }, this.#project);
  }
}

/** Why a write gets no rule. */
export const OUTSIDE = "it writes outside the project, or to a name that a rule cannot hold";
