import { PersonaError } from "../diagnostics.js";
import { suggest } from "../suggest.js";
import { isMapping, type KeyPath } from "./yaml.js";

const TOP = "at the top level of the persona";

/** Every key that carries a limit, and where it belongs. */
const HOMES = new Map([
  ["tools", `${TOP} or under \`mew:\``],
  ["skills", `${TOP} or under \`mew:\``],
  ["disallowedTools", TOP],
  ["permissionMode", TOP],
  ["permissions", TOP],
  ["toolFilter", TOP],
  ["sandbox", TOP],
  ["token_scopes", TOP],
  ["extends", TOP],
  ["maxTurns", TOP],
  ["mew", TOP],
  ["polytoken", TOP],
  ["tools_deny", "indented under `mew:`"],
  ["transitions", "indented under `mew:`"],
  ["preset", "indented under `toolFilter:`"],
  ["include", "indented under `toolFilter:`"],
  ["exclude", "indented under `toolFilter:`"],
  ["allowed_tools", "indented under `permissions:`"],
  ["ask", "indented under `permissions:`"],
  ["deny", "indented under `permissions:`"],
  ["ignore_case", "indented under `permissions:`"],
  ["max_calls", "beside `rule:` in an entry of `permissions.allowed_tools`"],
  ["allowed_domains", "indented under `sandbox:`"],
  ["default_permissions", "under an adapter of a manifest"],
  ["default_allowed_domains", "under `runtime.sandbox` of a manifest"],
]);

/** Words that name a limit in other hosts' formats, or in a guessed key. */
const LIMIT_WORD =
  /^(?:tools?|toolsets?|perms|permissions?|(?:dis)?allow(?:ed|s|list)?|den(?:y|ied|ies|ylist)|forbid(?:den)?|blocked|(?:block|black|white)list|restrict(?:ed|ions?)?|sandbox(?:ed)?|readonly|approvals?|network|inherits?|excluded?|(?:\w+ed|deny|allow|no|only)tools?)$/;

const BUDGET_UNIT =
  /^(?:cost|spend(?:ing)?|price|usd|dollars|credits|tokens?|context|output|turns?|steps?|iter(?:ations?|s)?|rounds?|loops?|messages|requests|calls|retries|rate|rpm|time|runtime|duration|ms|sec(?:onds|s)?|min(?:utes|s)|hours)$/;

/** Ordinary words that happen to be spelt almost like a limiting key. */
const LOOKALIKES = new Set(["goals", "todos", "books", "hooks", "task", "new", "translations"]);

/** The limiting key that `key` is, or is a misspelling of. */
export function nearestLimitKey(key: string): string | undefined {
  if (LOOKALIKES.has(key.toLowerCase())) return undefined;
  const meant = suggest(key.trim(), HOMES.keys());
  // Other hosts' keys for turns get a warning, like every other budget.
  return meant === "maxTurns" && key !== meant ? undefined : meant;
}

const wordsOf = (key: string): string[] =>
  key
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

/** Whether a key sounds like a limit on cost, time, tokens or turns. */
export function soundsLikeBudget(key: string): boolean {
  const words = wordsOf(key);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  return (
    has(/^(?:budgets?|timeouts?|deadline|quotas?|ttl|max(?:turns?|tokens|steps|cost))$/) ||
    (has(/^(?:max|maximum|limits?|cap|ceiling)$/) && has(BUDGET_UNIT)) ||
    /^(?:turns|steps|iterations)$/.test(key)
  );
}

/** Whether the author of `key` probably meant it to limit the persona. */
export function looksLikeLimit(key: string): boolean {
  if (nearestLimitKey(key)) return true;
  const words = wordsOf(key);
  return [...words, words.join("")].some((word) => LIMIT_WORD.test(word));
}

/** How to write the limit that `key` was meant to be. */
export function limitFix(key: string): string {
  const meant = nearestLimitKey(key);
  if (meant) return `Write \`${meant}:\` ${HOMES.get(meant)}.`;
  return "Write the limit as `allowed_tools`, `ask` or `deny` under `permissions:`, or rename the key if it is not a limit.";
}

/** Where a key of `sandbox` belongs, if `key` is one that is written elsewhere. These only widen. */
export function sandboxKeyFix(key: string, parent: KeyPath, value: unknown): string | undefined {
  const block = parent.join(".");
  if (block === "sandbox" && /^(?:pass|set)$/.test(key)) return "Indent it under `env:`.";
  if (block === "sandbox.env" && /^[A-Z_][A-Z\d_]*$/.test(key))
    return `Give it a value under \`set:\`, or let the user's through with \`pass: [${key}]\`.`;
  const isEnv = key === "env" && isMapping(value) && ("pass" in value || "set" in value);
  const isSandboxKey = isEnv || /^(?:writable|readable|stand_ins)$/.test(key);
  return isSandboxKey ? `Write \`${key}:\` directly under \`sandbox:\`.` : undefined;
}

/** The key of a line that reads like `key: value`, also when the colon is mistyped. */
export function keyOfLine(line: string): string | undefined {
  return /^["']?([\w.-]{1,64})["']? {0,8}[:=：]/.exec(line.trimStart())?.[1];
}

/** Whether `key` is a limiting key, spelt exactly. Prose seldom starts a line with one. */
export function isLimitKey(key: string): boolean {
  return HOMES.has(key);
}

/** Whether `key` is a limiting key, or a compound such as `disallowed_tools` that prose never has. */
export function isLimitInText(key: string): boolean {
  return (
    isLimitKey(key) ||
    (/^[a-z]+[_A-Z]|^[a-z]+-tools$/.test(key) &&
      /tool|allow|deny/i.test(key) &&
      looksLikeLimit(key))
  );
}

/** The error for a limiting key that ended up in text. `where` completes "is read as …". */
export function limitInText(
  key: string,
  where: string,
  file: string | undefined,
  line: number,
): PersonaError {
  const message = `\`${key}\` is read as ${where}, so it would limit nothing. ${limitFix(key)} If it is only text, reword the line.`;
  return PersonaError.of("misplaced-key", message, { file, line });
}
