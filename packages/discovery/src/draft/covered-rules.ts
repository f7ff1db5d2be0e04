import { type FileSystem, lintPersona, type Rule } from "@personakit/core";
import { coverBy, groupBy, Project } from "@personakit/core/internal";
import { textOf } from "./merge-settings.js";
import type { Contents, NewFile, RuleGroup } from "./persona-file.js";

type Place = { readonly root: string; readonly fs: FileSystem };

const isPlain = ({ when, except, maxCalls }: Rule): boolean => !(when ?? except ?? maxCalls);

/** A rule that spells a path or an option may open more than a wider one does. */
const ONLY_WORDS = /^Bash\(\w[\w-]*(?: \w[\w-]*)*(?: \*)?\)$/;

/** Leaves out the rules that another, the file's own or a parent's, makes pointless. */
export function withoutCovered(contents: Contents, newFile: NewFile, place: Place): Contents {
  const { path } = newFile;
  const persona = newFile.load(contents);
  const all =
    persona.allow.find(({ rules }) => rules.some(({ file }) => file === path))?.rules ?? [];
  const project = new Project(place.root, place.fs);
  const findings = lintPersona(persona, place).filter(({ file }) => file === path);
  const flagged = (rules: readonly Rule[], codes: RegExp): Rule[] => {
    const lines = new Set(findings.filter(({ code }) => codes.test(code)).map(({ line }) => line));
    return rules.filter(({ file, line }) => file === path && lines.has(line));
  };
  const covered = new Set(flagged(all, /^(?:redundant|shadowed)-rule$/));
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
  return {
    ...contents,
    allow: without(contents.allow, [...covered]),
    ask: without(contents.ask ?? [], flagged(persona.ask, /^shadowed-rule$/).filter(isPlain)),
  };
}

function without(groups: readonly RuleGroup[], idle: readonly Rule[]): RuleGroup[] {
  const keys = new Set(idle.map((rule) => `${isPlain(rule)} ${rule.text}`));
  return groups.map((group) => ({
    ...group,
    rules: group.rules.filter((rule) => !keys.has(`${typeof rule === "string"} ${textOf(rule)}`)),
  }));
}
