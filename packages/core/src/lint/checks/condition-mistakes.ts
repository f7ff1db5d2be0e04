import type { Diagnostic } from "../../diagnostics.js";
import type { Rule } from "../../persona/rules/rule.js";
import { didYouMean } from "../../suggest.js";
import { findBuiltInTool, type ToolAction } from "../../tools/built-in-tools.js";
import { type LintContext, warning } from "../lint-context.js";

/** The arguments of Claude Code's main tools, beside the one that a pattern is about. */
const OTHER_ARGUMENTS: Readonly<Record<string, string>> = {
  Read: "offset limit pages allow_large",
  Write: "content",
  Edit: "old_string new_string replace_all",
  NotebookEdit: "cell_id new_source cell_type edit_mode",
  Glob: "pattern",
  Grep: "pattern glob output_mode -B -A -C context -n -i -o type head_limit offset multiline",
  Bash: "timeout description run_in_background dangerouslyDisableSandbox",
  WebFetch: "prompt offset",
  WebSearch: "allowed_domains blocked_domains",
  Agent: "description prompt model effort run_in_background team_name mode isolation",
};

const PATH = { sees: "links and `..`", example: "docs/**" };
/** What a pattern in brackets sees through, and a comparison of text does not. */
const DISGUISES: Partial<Record<ToolAction, typeof PATH>> = {
  read: PATH,
  search: PATH,
  list: PATH,
  write: PATH,
  edit: PATH,
  shell: { sees: "chains, wrappers and quotes", example: "git log *" },
  fetch: { sees: "other spellings of a host", example: "domain:example.com" },
};

/** Conditions on a built-in tool that name no argument of it, or one that needs a pattern. */
export function* conditionMistakes({ persona }: LintContext): Iterable<Diagnostic> {
  const allows = persona.allow.flatMap(({ rules }) => rules);
  for (const rule of allows) if (rule.when) yield* check(rule, true);
  for (const rule of [...persona.ask, ...persona.deny]) if (rule.when) yield* check(rule, false);
}

function* check(rule: Rule, isAllow: boolean): Iterable<Diagnostic> {
  const { name = "", action, keys = [] } = findBuiltInTool(rule.tool) ?? {};
  const others = OTHER_ARGUMENTS[name]?.split(" ");
  const disguises = action && DISGUISES[action];
  for (const { argument, pattern } of rule.when ?? []) {
    if (disguises && keys.includes(argument)) {
      // Beside a pattern, a condition is the only way to go by the rest of a URL or by a command's
      // quotes, and `.*` keeps a rule to its own tool.
      const isNeeded = action === "fetch" || (action === "shell" && isAllow) || pattern === ".*";
      if (isNeeded && rule.scope && !rule.scope.implied) continue;
      const message = `\`when.${argument}\` of "${rule.text}" compares text as it is written, and binds no other tool. A pattern sees through ${disguises.sees}: write it like "${name}(${disguises.example})".`;
      yield warning("loose-condition", message, rule);
    } else if (others && !keys.includes(argument) && !others.includes(argument)) {
      const choice = didYouMean(argument, [...keys.slice(0, 1), ...others]);
      const message = `"${rule.text}" can never match: ${name} has no argument \`${argument}\`. ${choice}`;
      yield warning("unknown-argument", message, rule);
    }
  }
}
