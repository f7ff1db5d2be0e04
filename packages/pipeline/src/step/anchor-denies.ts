import { posix } from "node:path";
import { hasLimits, type Persona, type Rule } from "@personakit/core";
import { patternOf } from "@personakit/core/internal";
import type { Mount } from "../model/pipeline.js";

/**
 * In a step, path patterns are relative to the workspace. The files that a deny or an ask names
 * are also in the user's checkout and under each mount, so it is repeated for those places.
 * So are its exceptions, and those of an allow.
 */
export function anchorDenies(persona: Persona, root: string, mounts: readonly Mount[]): Persona {
  const elsewhere = (written: string, restricts: boolean): string[] => {
    const pattern = written.replace(/\/$/, "");
    // These already match anywhere.
    const isAtAnyDepth = pattern.startsWith("**/") || (!pattern.includes("/") && pattern !== ".");
    // A negated exception says where a command may go, which is the workspace alone.
    if (isAtAnyDepth || /^[/~!]/.test(written)) return [];
    return [
      posix.join(patternOf(root), pattern),
      ...mounts.flatMap((mount) => underMount(posix.normalize(pattern), mount, restricts)),
    ];
  };
  const withExceptions = (rule: Rule, restricts: boolean): Rule =>
    rule.except && rule.scope?.kind !== "domain"
      ? { ...rule, except: rule.except.flatMap((each) => [each, ...elsewhere(each, restricts)]) }
      : rule;
  const repeat = (rule: Rule): Rule[] => {
    // What a rule on a command, or on every path, leaves open is the workspace and never the checkout.
    if (rule.scope?.kind !== "path" || /^[/~]/.test(rule.scope.pattern)) return [rule];
    const anchored = withExceptions(rule, false);
    const places = elsewhere(rule.scope.pattern, true);
    return [
      anchored,
      ...places.map((pattern): Rule => ({ ...anchored, scope: { kind: "path", pattern } })),
    ];
  };
  return {
    ...persona,
    allow: persona.allow.map((list) => ({
      ...list,
      rules: list.rules.map((rule) => withExceptions(rule, true)),
    })),
    deny: persona.deny.flatMap(repeat),
    ask: persona.ask.flatMap(repeat),
  };
}

/**
 * Denies reading the files and folders that these patterns match. A persona with no limits is left
 * alone, since its first limit would also cost it its forge tokens.
 */
export function denyReading(persona: Persona, folders: readonly string[]): Persona {
  if (!hasLimits(persona)) return persona;
  const rules = folders.map((folder): Rule => {
    const pattern = `${folder}/**`;
    return { text: `Read(${pattern})`, tool: "Read", scope: { kind: "path", pattern } };
  });
  return { ...persona, deny: [...persona.deny, ...rules] };
}

/** Rewrites a pattern for a mount of `source` at `target`. If it `restricts`, a wildcard is assumed to match. */
function underMount(pattern: string, { source, target }: Mount, restricts: boolean): string[] {
  if (source === target) return [];
  const rest = pattern.split("/");
  for (const name of source.split("/").filter((part) => part && part !== ".")) {
    const [first] = rest;
    if (first === undefined || first === "**") break;
    const mayMatch = first.toLowerCase() === name.toLowerCase() || /[*?[{(]/.test(first);
    if (restricts ? !mayMatch : first !== name && first !== "*") return [];
    rest.shift();
  }
  return [`./${posix.join(patternOf(target), ...rest)}`];
}
