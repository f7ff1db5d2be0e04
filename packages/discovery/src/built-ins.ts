import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadPersona, type Persona, parsePersona } from "@personakit/core";
import { deepFreeze } from "@personakit/core/internal";

/** What one forge puts in place of each `{{key}}` of a role file. */
type Forge = Readonly<Record<string, string | readonly string[]>>;

/** Worked out on first use, which spares a command that needs no built-in. */
let folders: { readonly sources: string; readonly parsed: string } | undefined;

function builtInFolders(): NonNullable<typeof folders> {
  folders ??= {
    sources: fileURLToPath(new URL("../personas/", import.meta.url)),
    // Written by build/save-parsed.mjs. Reading these is far quicker than parsing every built-in.
    parsed: fileURLToPath(new URL("parsed-personas/", import.meta.url)),
  };
  return folders;
}

const PLAIN_NAMES = `analyst auditor builder craftsman curator debugger implementer navigator
  onboarder philosopher planner provocateur researcher reviewer summarizer supervisor synthesizer
  task-planner validator`.split(/\s+/);

const FORGE_NAMES = ["bitbucket", "gitea", "github", "gitlab"].flatMap((forge) =>
  ["analyst", "commenter", "enhancer", "scoper"].map((role) => `${forge}-${role}`),
);

/** Bitbucket has no issue tracker, so these roles have files of their own. */
const WITHOUT_API = ["bitbucket-enhancer", "bitbucket-scoper"];

/** The built-in files of rules with no prompt. */
export const RULE_SET_NAMES: readonly string[] = ["git-read", "read-shell", "run-tests", "secrets"];

/** The names of the personas and rule sets that ship with Personakit, sorted. */
export const BUILT_IN_NAMES: readonly string[] = Object.freeze(
  [...PLAIN_NAMES, ...FORGE_NAMES, ...RULE_SET_NAMES].sort(),
);

/** Loads one built-in, not yet merged with its parents. Any other name gives `undefined`. */
export function loadBuiltIn(name: string): Persona | undefined {
  return BUILT_IN_NAMES.includes(name) ? (readParsed(name) ?? parseBuiltIn(name)) : undefined;
}

/** The rule sets that ship with Personakit, whatever files replace them. */
export function builtInRuleSets(): Persona[] {
  return RULE_SET_NAMES.flatMap((name) => loadBuiltIn(name) ?? []);
}

/** What the build made of a built-in. There is none during the build, or when run from source. */
function readParsed(name: string): Persona | undefined {
  let json: string;
  try {
    json = readFileSync(`${builtInFolders().parsed}${name}.json`, "utf8");
  } catch {
    return undefined;
  }
  const folder = JSON.stringify(builtInFolders().sources).slice(1, -1);
  return deepFreeze(JSON.parse(json.replaceAll("$PERSONAS/", () => folder)));
}

function parseBuiltIn(name: string): Persona {
  if (!FORGE_NAMES.includes(name)) return loadPersona(pathOf(`${name}.md`));
  if (WITHOUT_API.includes(name)) return loadPersona(pathOf(`forge/${name}.md`));
  const [forge, role] = name.split("-");
  const path = pathOf(`forge/${role}.md`);
  const values: Forge = JSON.parse(readFileSync(pathOf(`forge/${forge}.json`), "utf8"));
  return parsePersona(fillRole(readFileSync(path, "utf8"), values), { path, name });
}

function pathOf(file: string): string {
  return join(builtInFolders().sources, file);
}

/** Writes a line that has a `{{key}}` once for each of the key's values, so not at all for none. */
function fillRole(role: string, forge: Forge): string {
  const bodyStart = role.indexOf("\n---");
  return role.replace(
    /^(.*)\{\{([\w.]+)\}\}(.*\r?\n)/gm,
    (_line, before: string, key: string, after: string, at: number) => {
      const values = forge[key];
      // Skipping the line could drop a deny.
      if (values === undefined) throw new Error(`A built-in forge has no "${key}".`);
      return [values]
        .flat()
        .map((value) => (at < bodyStart ? JSON.stringify(value).slice(1, -1) : value))
        .map((value) => before + value + after)
        .join("");
    },
  );
}
