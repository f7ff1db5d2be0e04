import { textOf } from "./merge-settings.js";
import type { WrittenRule } from "./types.js";

/** Calls that say something about most personas. Each is kept only where it gets that verdict. */
export const COMMON_TESTS = {
  allow: ["Read(README.md)", "Bash(git diff | head)"],
  deny: [
    "Read(.env)",
    "Write(.git/hooks/pre-commit)",
    "Bash(git push)",
    "Bash(sudo make install)",
    "WebFetch(https://unknown.example)",
  ],
} as const;

/** A call that a rule is likely to match. It is made from the rule, so it holds nothing of a real call. */
export function sampleCall(rule: WrittenRule): string | undefined {
  const [, tool, scope] = /^(\w+)\((.+)\)$/.exec(textOf(rule)) ?? [];
  if (tool === undefined || scope === undefined || scope.startsWith("{")) return undefined;
  if (scope.startsWith("domain:")) return `${tool}(https://${scope.slice(7).replace("*", "www")}/)`;
  const argument =
    tool === "Bash"
      ? scope.replace(/[ :]\*$|(?<=\w)\*$/, "").replaceAll("*", "example")
      : scope.replace(/^\.\//, "").replaceAll("**/", "").replace(/\*+/g, "example");
  return `${tool}(${argument})`;
}
