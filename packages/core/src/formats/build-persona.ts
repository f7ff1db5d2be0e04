import type { Diagnostic } from "../diagnostics.js";
import { deepFreeze } from "../persona/freeze.js";
import type { Persona } from "../persona/persona.js";
import { extendsValue, parentNames } from "../persona/rule-set.js";
import { suggest } from "../suggest.js";
import { checkKeys } from "./check-keys.js";
import type { FormatEntry } from "./format.js";
import { soundsLikeBudget } from "./limit-keys.js";
import { readDomains, readNames } from "./lists.js";
import type { ParseOptions } from "./options.js";
import { readPromptFile } from "./prompt-file.js";
import { readSandbox } from "./read-sandbox.js";
import { readTests } from "./read-tests.js";
import { type PersonaKeys, personaSchema } from "./schema.js";
import { mewKey, readToolLimits } from "./tool-limits.js";
import { isMapping, Located, type Outline } from "./yaml.js";

/** An entry, with what the built-in formats know beyond its keys. */
export interface Declaration extends FormatEntry {
  /** The lines on which the keys are written. */
  readonly outline?: Outline;
  /** In a pack, `prompt` is the path of a file. */
  readonly promptIsFile?: boolean;
  /** In a Claude subagent, `skills` preloads skills and limits nothing. */
  readonly skillsPreload?: boolean;
  /** What a Wave manifest gives to this persona. If it throws, only this persona fails. */
  readonly defaults?: () =>
    | undefined
    | {
        readonly permissions: Located;
        readonly domains?: Located;
        readonly tierModels?: Readonly<Record<string, string>>;
      };
  readonly diagnostics?: readonly Diagnostic[];
}

/** Checks a declaration, reads its prompt files and returns the frozen persona. */
export function buildPersona(
  declaration: Declaration,
  options: ParseOptions,
  ownFiles: readonly string[],
): Persona {
  const { skillsPreload, outline = { line: 1 } } = declaration;
  const defaults = declaration.defaults?.();
  const diagnostics = [...(declaration.diagnostics ?? [])];
  const source = checkKeys(
    personaSchema,
    new Located(declaration.keys, options.path, outline),
    diagnostics,
  );
  const keys = source.value;
  const mew = source.at(mewKey(keys));
  const mewKeys = keys[mewKey(keys)];
  diagnostics.push(...unusedKeyWarnings(source), ...budgetWarnings(source, []));
  const hasPrompt = Boolean(keys.prompt || keys.system_prompt_file || declaration.body?.trim());
  const limits = readToolLimits(source, defaults?.permissions, hasPrompt, diagnostics);

  const files = [...ownFiles];
  const fromFile = (key: string) => {
    if (!keys[key]) return undefined;
    const read = readPromptFile(source.at(key), options);
    files.push(...read.files);
    return read.text;
  };
  const parts = [
    declaration.promptIsFile ? fromFile("prompt") : keys.prompt,
    fromFile("system_prompt_file"),
    declaration.body,
  ];

  const model = mewKeys?.model ?? keys.model ?? "inherit";
  const tiers = defaults?.tierModels ?? {};
  const pinned = Object.hasOwn(tiers, model) ? tiers[model] : model;
  const skills = skillsPreload ? undefined : readNames(source.at("skills"));
  const metadata = extraKeys(keys, mewKeys);
  if (skillsPreload && keys.skills) metadata.skills = keys.skills;
  return deepFreeze({
    name: declaration.name,
    description: keys.description?.trim(),
    prompt: parts
      .map((part) => part?.trim())
      .filter(Boolean)
      .join("\n\n"),
    template: mewKeys?.template ?? keys.template ?? false,
    ...(keys.prompt_mode === "append" && { promptMode: keys.prompt_mode }),
    model: pinned === "inherit" ? undefined : pinned,
    temperature: keys.temperature ?? undefined,
    adapter: keys.adapter ?? undefined,
    maxTurns: keys.maxTurns,
    extends: extendsValue(parentNames(keys)),
    ...(keys.extends && { extendsAt: source.at("extends").place }),
    ...limits,
    skills: inBoth(skills, readNames(mew.at("skills"))),
    allowedDomains:
      readDomains(source.at("sandbox", "allowed_domains")) ??
      (defaults?.domains && readDomains(defaults.domains)),
    sandbox: readSandbox(source.at("sandbox")),
    tokenScopes: readNames(source.at("token_scopes")) ?? [],
    transitions: mewKeys?.transitions && {
      allowed: readNames(mew.at("transitions", "allowed")),
      confirm: mewKeys.transitions.confirm,
    },
    tests: readTests(source.at("tests")),
    metadata,
    path: options.path,
    files: [...new Set(files)],
    diagnostics,
  });
}

function inBoth(a: string[] | undefined, b: string[] | undefined): string[] | undefined {
  if (!a || !b) return a ?? b;
  const other = new Set(b);
  return a.filter((name) => other.has(name));
}

/** Keys that become fields of the persona. All others are metadata. */
export const PERSONA_KEYS: ReadonlySet<string> = new Set([
  "name",
  "description",
  "extends",
  "model",
  "temperature",
  "adapter",
  "maxTurns",
  "template",
  "prompt",
  "prompt_mode",
  "system_prompt_file",
  "mew",
  "polytoken",
  "toolFilter",
  "permissions",
  "sandbox",
  "skills",
  "token_scopes",
  "tools",
  "tools_deny",
  "disallowedTools",
  "transitions",
]);

/** `checkKeys` has refused `__proto__`, so plain assignment is safe. */
function extraKeys(top: Record<string, unknown>, mew: Record<string, unknown> = {}) {
  const extra: Record<string, unknown> = {};
  for (const key in top) if (!PERSONA_KEYS.has(key) && key !== "tests") extra[key] = top[key];
  for (const key in mew) if (!PERSONA_KEYS.has(key)) extra[key] = mew[key];
  return extra;
}

/** The one hook of an exported subagent runs `persona hook` on that same file, so it adds no limit. */
function onlyEnforces(hooks: unknown, file: string | undefined): boolean {
  const text = JSON.stringify(hooks);
  const [, command, ...more] = text.split('"command":');
  const isAlone = more.length === 0 && !/"type":(?!"command")/.test(text);
  return isAlone && command?.includes(` 'hook' '${file}' `) === true;
}

/** Keys at any depth of the metadata that sound like a limit on cost, time, tokens or turns. */
function budgetWarnings(block: Located, path: readonly string[]): Diagnostic[] {
  return Object.entries(isMapping(block.value) ? block.value : {}).flatMap(([key, value]) => {
    const isTop = path.length === 0;
    const isKnown = isTop && Object.hasOwn(personaSchema.entries, key);
    // `checkKeys` has already warned of a misspelt `maxTurns`.
    if (isKnown ? !/^(?:mew|polytoken)$/.test(key) : isTop && suggest(key, ["maxTurns"])) return [];
    const node = block.at(key);
    const name = [...path, key].join(".");
    if (Array.isArray(value) || !soundsLikeBudget(name))
      return budgetWarnings(node, [...path, key]);
    const message = `\`${name}\` is not enforced: nothing limits cost, time or tokens. To bound a run, set \`maxTurns\`, or \`max_calls\` on a rule.`;
    return [{ severity: "warning", code: "unenforced-key", message, ...node.place }];
  });
}

/** Keys whose author may count on them as a limit, and which cannot be acted on. */
function unusedKeyWarnings(source: Located<PersonaKeys>): Diagnostic[] {
  const { mew, polytoken, hooks, permissionMode } = source.value;
  const warnings: Diagnostic[] = [];
  const warn = (key: string, message: string) =>
    warnings.push({ severity: "warning", code: "unused-key", message, ...source.at(key).place });
  if (mew && polytoken) {
    warn("polytoken", "`mew` replaces `polytoken` whole. Move what should apply under `mew`.");
  }
  if (hooks && !onlyEnforces(hooks, source.file))
    warn("hooks", "Hooks are never run. Write what they refuse as `permissions.deny`.");
  if (permissionMode === "dontAsk") {
    warn("permissionMode", "`dontAsk` depends on a host's settings. List the allowed `tools`.");
  }
  return warnings;
}
