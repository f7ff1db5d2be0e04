import type { FileSystem, Persona, Rule } from "@personakit/core";
import { coverBy, groupBy, Project } from "@personakit/core/internal";
import { textOf } from "./merge-settings.js";
import type { RuleGroup } from "./persona-file.js";

const isPlain = ({ when, except, maxCalls }: Rule): boolean => !(when ?? except ?? maxCalls);

/** A rule that spells a path or an option may open more than a wider one does. */
const ONLY_WORDS = /^Bash\(\w[\w-]*(?: \w[\w-]*)*(?: \*)?\)$/;

/** Leaves out the allows of the file at `path` that another, its own or a parent's, makes pointless. */
export function withoutCovered(
  groups: readonly RuleGroup[],
  { allow }: Persona,
  path: string,
  { root, fs }: { readonly root: string; readonly fs: FileSystem },
): RuleGroup[] {
  const all = allow.find(({ rules }) => rules.some(({ file }) => file === path))?.rules ?? [];
  const project = new Project(root, fs);
  const covered = new Set<Rule>();
  for (const rules of groupBy(all, ({ tool }) => [tool]).values()) {
    const cover = coverBy(rules.filter(isPlain), "allow", project);
    for (const rule of rules) {
      if (rule.file !== path || (isPlain(rule) && !ONLY_WORDS.test(rule.text))) continue;
      // Two of the file's own that are spelt alike would both be left out.
      const isTwin = (other: Rule) =>
        isPlain(rule) && other.file === path && other.text === rule.text;
      const accepts = (other: Rule) => !isTwin(other) && !covered.has(other);
      if (cover(rule, "allow", { accepts })) covered.add(rule);
    }
  }
  const keys = new Set([...covered].map((rule) => `${isPlain(rule)} ${rule.text}`));
  return groups.map((group) => ({
    ...group,
    rules: group.rules.filter((rule) => !keys.has(`${typeof rule === "string"} ${textOf(rule)}`)),
  }));
}
