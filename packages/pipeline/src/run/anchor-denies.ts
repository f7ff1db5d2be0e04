import { posix } from "node:path";
import { listLimits, type Persona, type Rule } from "@personakit/core";
import { patternOf } from "@personakit/core/internal";
import type { Mount } from "../model/pipeline.js";

/**
 * In a step, path patterns are relative to the workspace. The files that a deny or an ask names
 * are also in the user's checkout and under each mount, so it is repeated for those places.
 */
export function anchorDenies(persona: Persona, root: string, mounts: readonly Mount[]): Persona {
  const repeat = (rule: Rule): Rule[] => {
    if (rule.scope?.kind !== "path" || /^[/~]/.test(rule.scope.pattern)) return [rule];
    const pattern = rule.scope.pattern.replace(/\/$/, "");
    // These already match anywhere.
    if (pattern.startsWith("**/") || (!pattern.includes("/") && pattern !== ".")) return [rule];
    const places = [
      posix.join(patternOf(root), pattern),
      ...mounts.flatMap((mount) => underMount(posix.normalize(pattern), mount)),
    ];
    return [
      rule,
      ...places.map((each): Rule => ({ ...rule, scope: { kind: "path", pattern: each } })),
    ];
  };
  return { ...persona, deny: persona.deny.flatMap(repeat), ask: persona.ask.flatMap(repeat) };
}

/**
 * Denies reading these folders. A persona with no limits is left alone, since its first limit
 * would also cost it its forge tokens.
 */
export function denyReading(persona: Persona, folders: readonly string[]): Persona {
  if (listLimits(persona).length === 0) return persona;
  const rules = folders.map((folder): Rule => {
    const pattern = `${patternOf(folder)}/**`;
    return { text: `Read(${pattern})`, tool: "Read", scope: { kind: "path", pattern } };
  });
  return { ...persona, deny: [...persona.deny, ...rules] };
}

/** Rewrites a pattern for a mount of `source` at `target`. A wildcard is assumed to match. */
function underMount(pattern: string, { source, target }: Mount): string[] {
  if (source === target) return [];
  const rest = pattern.split("/");
  for (const name of source.split("/").filter((part) => part && part !== ".")) {
    const [first] = rest;
    if (first === undefined || first === "**") break;
    if (first.toLowerCase() !== name.toLowerCase() && !/[*?[{(]/.test(first)) return [];
    rest.shift();
  }
  return [`./${posix.join(patternOf(target), ...rest)}`];
}
