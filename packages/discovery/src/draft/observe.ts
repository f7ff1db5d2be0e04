import { existsSync } from "node:fs";
import { posix } from "node:path";
import {
  createPolicy,
  type FileSystem,
  type Persona,
  type Policy,
  parseCall,
} from "@personakit/core";
import { hostOf, mainKeysOf, Project, profileTool } from "@personakit/core/internal";
import { Needs } from "./needs.js";
import { HOME, HOST, isSafe, NAME } from "./safe-text.js";
import { OUTSIDE, ShellNeeds } from "./shell-needs.js";
import type { ObservedCall } from "./types.js";
import { scopeOf } from "./write-scopes.js";

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The calls were made among other files than today's, so none is looked at. */
export function withoutFiles(home: string): FileSystem {
  const absent = (path: string): never => {
    throw Object.assign(new Error(`${path} is absent`), { code: "ENOENT" });
  };
  return {
    home: () => home,
    stat: () => undefined,
    list: () => [],
    readLink: absent,
    readFile: absent,
  };
}

/** The top of the checkout that a session started in: `/a/app` for `/a/app/web`, if our `app` has a `web`. */
function checkoutOf(start: string, root: string): string {
  const name = `/${posix.basename(root)}`;
  const at = `${start}/`.lastIndexOf(`${name}/`);
  const rest = start.slice(at + name.length);
  const isFolderOfOurs = at >= 0 && rest !== "" && !rest.includes("worktrees/");
  return isFolderOfOurs && existsSync(root + rest) ? start.slice(0, at + name.length) : start;
}

/** Turns calls into what they need, one at a time. */
export class Observer {
  readonly needs = new Needs();
  readonly #project: Project;
  readonly #given: Policy;
  readonly #denies: Policy;
  readonly #shell: ShellNeeds;

  /** `given` has the rules that the draft starts with. */
  constructor(given: Persona, root: string, fs: FileSystem) {
    this.#project = new Project(root, fs);
    this.#given = createPolicy(given, { root, fs });
    this.#denies = createPolicy({ ...given, allow: [], ask: [] }, { root, fs });
    this.#shell = new ShellNeeds(this.needs, this.#project, given);
  }

  add(call: ObservedCall): void {
    this.needs.calls++;
    const reason = this.#add(call);
    if (reason) this.needs.leftOut.add(reason);
  }

  /** Whether a deny that the draft starts with refuses a call. */
  isDenied(call: string | undefined): boolean {
    return call !== undefined && this.#denies.check(parseCall(call)).verdict === "deny";
  }

  #add({ tool, input = {}, cwd: folder, project }: ObservedCall): string | undefined {
    const { root } = this.#project;
    const move = this.#mover(project ?? root);
    const cwd = posix.resolve(root, move(folder ?? root));
    const profile = profileTool({ name: tool });
    const { name, builtIn } = profile;
    const key = mainKeysOf(profile).find((each) => typeof input[each] === "string");
    const argument = key === undefined ? undefined : move(String(input[key]));
    const moved = key === undefined ? input : { ...input, [key]: argument };
    const call = { tool, input: moved, cwd, shell: "bash", sandboxed: true } as const;
    const refusal = this.#denies.check(call);
    if (refusal.verdict === "deny") return `refused under ${refusal.rule}`;

    const action = builtIn?.action;
    if (action === "shell" && name !== "PowerShell") {
      this.needs.shellCalls++;
      return argument === undefined ? "it has no command" : this.#shell.add(argument, cwd);
    }
    this.#addHost(input.url);
    if (this.#given.check(call).verdict !== "deny") return undefined;
    if (action === "write" || action === "edit" || action === "patch") {
      if (argument === undefined) return "it names no file";
      const paths =
        action === "patch"
          ? [...argument.matchAll(PATCHED_FILE)].map(([, path = ""]) => path)
          : [argument];
      return this.#addWrites(name, paths, cwd);
    }
    if (/^(?:Read|Grep|Glob)$/.test(name)) return "it reads more than the settings allow";
    let rule = name;
    if (action === "fetch") {
      const host = hostOf(argument ?? "");
      if (!isSafe(host, HOST)) return "it names no host that a rule can hold";
      rule = `WebFetch(domain:${host})`;
    } else if (name === "Skill" && isSafe(argument, NAME)) {
      rule = `Skill(${argument})`;
    } else if (builtIn ? name === "PowerShell" : !isSafe(tool, /^mcp__[\w-]+__[\w.-]+$/)) {
      return `${isSafe(tool, /^\w+$/) ? tool : "its tool"} is no tool that rules are drafted for`;
    }
    this.needs.rules.add(rule);
    return undefined;
  }

  #addHost(url: unknown): void {
    const host = typeof url === "string" ? hostOf(url) : undefined;
    if (isSafe(host, HOST)) this.needs.otherHosts.add(host);
  }

  #addWrites(tool: string, paths: readonly string[], cwd: string): string | undefined {
    const { root } = this.#project;
    const scopes = paths.map((path) =>
      path.startsWith("~/") ? undefined : scopeOf(posix.resolve(cwd, path), root),
    );
    // A model picks either tool for the same job.
    const tools = new Set(["Write", "Edit", tool === "apply_patch" ? "Edit" : tool]);
    for (const scope of new Set(scopes)) {
      if (scope === undefined) return OUTSIDE;
      for (const each of tools) this.needs.addWrite(each, scope);
    }
    return undefined;
  }

  /** Rewrites the paths of another checkout, and of its user's home, to those of this one. */
  #mover(start: string): (text: string) => string {
    const { root, home } = this.#project;
    const from = checkoutOf(start, root);
    // A session may start in a folder of the project.
    const isHere =
      `${from}/`.startsWith(`${root}/`) && !/worktrees\//.test(from.slice(root.length));
    if (isHere || from === "/") return (text) => text;
    const folders = [from, ...(HOME.exec(from) ?? [])].map((path) => path.replace(/\W/g, "\\$&"));
    const paths = new RegExp(`(?<![\\w./-])(?:${folders.join("|")})(?![\\w.-])`, "g");
    return (text) => text.replace(paths, (found) => (found === from ? root : home));
  }
}
