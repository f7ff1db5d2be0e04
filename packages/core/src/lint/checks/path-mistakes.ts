import { posix } from "node:path";
import type { Diagnostic } from "../../diagnostics.js";
import type { Project } from "../../paths/project.js";
import type { Rule } from "../../persona/rules/rule.js";
import { findBuiltInTool } from "../../tools/built-in-tools.js";
import { type LintContext, warning } from "../lint-context.js";

/** Top folders of Linux and macOS, which a rule may mean even where this machine lacks them. */
const SYSTEM_FOLDER =
  /^(?:Applications|Library|System|Users|Volumes|boot|dev|etc|home|media|mnt|nix|opt|private|proc|root|run|srv|sys|tmp|usr|var|workspaces?)$/;

/** Path rules that match other paths than their author meant. */
export function* pathMistakes({ persona, project }: LintContext): Iterable<Diagnostic> {
  for (const rule of persona.allow.flatMap(({ rules }) => rules)) {
    yield* meantAsRelative(rule, project, false);
    const pattern = rule.scope?.pattern ?? "/";
    const action = findBuiltInTool(rule.tool)?.action;
    const takesFiles = action === "read" || action === "write" || action === "edit";
    if (!takesFiles || /[*?]|\/$|^[.~]$/.test(pattern)) continue;
    const path = posix.resolve(
      project.root,
      pattern.replace(/^~\//, () => `${project.home}/`),
    );
    if (kindAt(path, project) !== "directory") continue;
    const message = `"${rule.text}" names a folder, and allows no file in it. Write "${rule.tool}(${pattern}/**)".`;
    yield warning("folder-without-glob", message, rule);
  }
  for (const rule of [...persona.deny, ...persona.ask]) yield* meantAsRelative(rule, project, true);
}

function meantAsRelative(rule: Rule, project: Project, restricts: boolean): Diagnostic[] {
  const pattern = rule.scope?.kind === "path" ? rule.scope.pattern : "";
  const top = /^\/([^/*?[{]+)(?:\/|$)/.exec(pattern)?.[1];
  if (top === undefined || SYSTEM_FOLDER.test(top) || project.root.split("/")[1] === top) return [];
  const inProject = kindAt(posix.join(project.root, top), project) !== undefined;
  const atTop = kindAt(`/${top}`, project) !== undefined;
  if (atTop && !inProject) return [];
  const message = `"${rule.text}" starts at the top of the file system, not of the project. Write "${rule.tool}(.${pattern})", or "${rule.tool}(/${pattern})" if that is meant.`;
  const found = warning("absolute-path", message, rule);
  // An error when the project's files go without their limit.
  return [restricts && inProject && !atTop ? { ...found, severity: "error" } : found];
}

function kindAt(path: string, { fs }: Project) {
  try {
    return fs.stat(path)?.kind;
  } catch {
    // A rule may name a place that is closed to whoever runs lint.
    return undefined;
  }
}
