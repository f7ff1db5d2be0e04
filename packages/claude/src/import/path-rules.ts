import { compileWildcard } from "@personakit/core/internal";
import { type ImportedRule, leftOut, type Origin, type Translation } from "./translation.js";

/** Claude Code asks before it writes these, whatever is allowed. Its `worktrees` are spared. */
const GUARDED_NAMES = [
  ".git,.idea,.vscode,.husky,.cargo,.yarn,.mvn,.devcontainer,.claude/[!w]*,.config/git,.docker/**/config.json",
  ".bashrc,.bash_*,.zsh*,.zprofile,.zlog*,.profile,.envrc,.gitconfig,.gitmodules,.ripgreprc",
  ".npmrc,.yarnrc*,.pnp.*,.pnpmfile.cjs,*bunfig.toml,.bazel*,*-wrapper.properties,*lefthook.y*ml",
  ".pre-commit-config.yaml,.mcp.json,.claude.json,.devcontainer.json,pyrightconfig.json",
];

/** Whether a glob spells one of those names. */
function isGuarded(glob: string): boolean {
  const path = `${glob.replace("{,/**}", "")}/`;
  const names = GUARDED_NAMES.flatMap((list) => list.split(","));
  return names.some((name) => compileWildcard(`*/${name.replace(/\[!w\]\*|\*\*\//, "*")}/*`)(path));
}

/** Splits a path rule's pattern into where it starts and the gitignore pattern that follows. */
function anchored(pattern: string, { list, cwd, base }: Origin): [start: string, rest: string] {
  if (pattern.startsWith("//")) return ["", pattern.slice(2)];
  if (pattern.startsWith("~/")) return ["~", pattern.slice(2)];
  if (pattern.startsWith("/")) return [base, pattern.slice(1)];
  const rest = pattern.replace(/^\.\//, "");
  const isName = (list === "allow" ? /^[^/]+\/?$/ : /^[^/]+(?:\/(?:\*\*)?)?$/).test(rest);
  const isMeantAtTop = list === "allow" && rest !== pattern;
  const floats = isName && !isMeantAtTop && !/^(?:\*\*|\.\.?)(?:\/|$)/.test(rest);
  return [cwd, floats ? `**/${rest}` : rest];
}

/** One of Claude Code's gitignore patterns as a glob of a persona. */
export function toGlob(pattern: string, origin: Origin): string {
  const [start, rest] = anchored(pattern, origin);
  const glob = rest
    .replace(/\\(.)|[{}()!|^$,]/g, (all, escaped = all) => {
      if (/[*,]/.test(escaped)) return `[${escaped}]`;
      const isNegatedClass = all === escaped && /[!^]/.test(all) && rest.includes(`[${all}`);
      return /[[\]{}()?!|^$]/.test(escaped) && !isNegatedClass ? `\\${escaped}` : escaped;
    })
    .replace(/(?<=[^/*])\*{2,}|\*{2,}(?=[^/*])|\*{3,}/g, "*");
  // As in gitignore, a pattern that matches a folder matches all that it holds.
  const path = `${start}/${glob}`.replace(/(?:\/\*\*)?\/\*?$/, "/**");
  const name = path.slice(path.lastIndexOf("/") + 1);
  const needsFolder =
    origin.list === "allow" ? !/\.|^\*\*$/.test(name) : /[*?\]].*[^*]$/.test(name);
  return needsFolder ? `${path}{,/**}` : path;
}

/** An allow on a tool that writes, without the folders that Claude Code guards. */
export function writeAllow(tool: string, glob?: string): ImportedRule {
  const rule = glob ? `${tool}(${glob})` : tool;
  // A folder that is named, such as `src`, seldom holds them, and its rule stays readable.
  const isBroad = !glob || /^[.~]?\/\*/.test(glob);
  return isBroad ? { rule, except: GUARDED_NAMES.map((list) => `**/{${list}}`) } : rule;
}

/** The allows to read, search and list what a glob matches. */
export const readAllows = (glob: string): string[] =>
  ["Read", "Grep", "Glob"].map((tool) => `${tool}(${glob})`);

/**
 * The ask before the Read tool leaves these globs. Its `when` keeps it to that tool: in Claude Code
 * programs read anywhere, and no sandbox could run them under `Read(./**)` alone.
 */
export function askOutside(globs: string[]): ImportedRule {
  const reason = "It lies outside the project";
  return { rule: "Read(/**)", except: globs, when: { file_path: { pattern: ".*" } }, reason };
}

function allowPath(tool: string, pattern: string, origin: Origin): Translation {
  if (tool !== "Read" && tool !== "Edit") {
    const meant = /Write|Edit/.test(tool) ? "Edit" : "Read";
    return leftOut(`Claude Code ignores it, and goes by ${meant}(${pattern}).`);
  }
  if (/(?:^|\/)\.\.?(?:\/|$)/.test(pattern.replace(/^\.\//, "")))
    return leftOut("in Claude Code, a path with . or .. in it matches nothing.");
  if (/(?<!\\)\[/.test(pattern))
    return leftOut("here, [ab] would also match a folder of that very name.");
  const glob = toGlob(pattern, origin);
  const reads = glob.startsWith("./") ? [] : readAllows(glob);
  if (tool === "Read") return { rules: reads };
  if (isGuarded(glob))
    return leftOut("Claude Code asks before it writes there, whatever is allowed.");
  return { rules: [...reads, writeAllow("Edit", glob), writeAllow("Write", glob)] };
}

/** Translates a rule on a file tool that has a path. */
export function translatePath(tool: string, pattern: string, origin: Origin): Translation {
  if (origin.list === "allow") return allowPath(tool, pattern, origin);
  if (pattern.startsWith("!")) {
    const note = "is left out, so the rules before it also cover this path. Give them an `except`.";
    return { rules: [], note };
  }
  const glob = toGlob(pattern, origin);
  const isList = /\{.*,.*\}/.test(pattern);
  const globs = isList ? [glob, glob.replace(/\\([{}])|\[(,)\]/g, "$1$2")] : [glob];
  // There, a file that may not be read may not be created either.
  const tools = tool === "Read" && origin.list === "deny" ? [tool, "Write"] : [tool];
  const isIgnored = isList || (tool !== "Read" && tool !== "Edit");
  return {
    rules: tools.flatMap((each) => globs.map((path) => `${each}(${path})`)),
    note: isIgnored ? "has no effect in Claude Code. Here it holds, as it was meant." : undefined,
  };
}
