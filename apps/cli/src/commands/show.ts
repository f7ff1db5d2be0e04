import { type AllowList, describeRule, type Persona } from "@personakit/core";
import { foldRuleSets } from "../fold-rule-sets.js";
import { openPersona, type PersonaOptions } from "../open-persona.js";
import { print, printableLines, printJson, write } from "../terminal.js";

interface ShowOptions extends PersonaOptions {
  readonly json?: boolean;
}

type Field = readonly [label: string, values: readonly (string | number | undefined)[]];

const texts = (rules: Persona["deny"]) =>
  rules.map((rule) => describeRule(rule) + (rule.reason ? ` (${rule.reason})` : ""));

/** An absent list is no limit and prints nothing. An empty one is a limit, and must be seen. */
function limit(list: readonly string[] | undefined): readonly string[] {
  return list?.length === 0 ? ["(none)"] : (list ?? []);
}

function allowField(
  { key, rules, readOnly, fallback }: AllowList,
  index: number,
  path?: string,
): Field {
  // The file's own rules are what was asked for, those of a rule set too.
  const rows = rules.map((rule) => ({ text: texts([rule]).join(), isOwn: rule.file === path }));
  const shown = foldRuleSets(
    rows,
    ({ text, isOwn }) => (isOwn ? undefined : text),
    ({ text }) => ({ text, isOwn: false }),
  );
  const entries = [...(readOnly ? ["(read-only tools)"] : []), ...shown.map(({ text }) => text)];
  return [
    index === 0 ? "allow" : "and allow",
    [...limit(entries), fallback && "(every tool, if none matches)", `(from ${key})`],
  ];
}

function sandboxFields({ writable, readable, standIns, env }: Persona["sandbox"] = {}): Field[] {
  const pairs = (mapping: object = {}, sign: string) =>
    Object.entries(mapping).map((pair) => pair.join(sign));
  return [
    ["writable", writable ?? []],
    ["readable", readable ?? []],
    ["stand-ins", pairs(standIns, " → ")],
    ["env passed", env?.pass ?? []],
    ["env set", pairs(env?.set, "=")],
  ];
}

function fields(persona: Persona): Field[] {
  const unlimited = persona.extends ? "(as its parent)" : "(every tool not denied)";
  return [
    ["name", [persona.name]],
    ["description", persona.description?.trim().split(/\r?\n/) ?? []],
    ["file", [persona.path]],
    ["extends", [persona.extends].flat()],
    ["model", [persona.model]],
    ["prompt", [persona.promptMode && "added to the host's own"]],
    ["temperature", [persona.temperature]],
    ["adapter", [persona.adapter]],
    ["letter case", [persona.ignoresCase ? "ignored by path denies and asks" : undefined]],
    ["max turns", [persona.maxTurns]],
    ...(persona.allow.length > 0
      ? persona.allow.map((list, index) => allowField(list, index, persona.path))
      : [["allow", [unlimited]] as const]),
    ["ask", texts(persona.ask)],
    ["deny", texts(persona.deny)],
    ["removed", texts(persona.remove)],
    ["skills", limit(persona.skills)],
    ["domains", limit(persona.allowedDomains)],
    ...sandboxFields(persona.sandbox),
    ["token scopes", persona.tokenScopes],
    ["switches to", limit(persona.transitions?.allowed)],
  ];
}

/** `persona show`: prints a persona as Personakit understood it. */
export function show(argument: string, options: ShowOptions): void {
  const { persona } = openPersona(argument, options);
  if (options.json) {
    printJson(persona);
    return;
  }
  for (const [label, values] of fields(persona)) {
    for (const [index, value] of values.filter((each) => each !== undefined).entries()) {
      print(String(value), { text: (index === 0 ? label : "").padEnd(14), style: "bold" });
    }
  }
  if (persona.prompt) write(`\n${printableLines(persona.prompt.trimEnd())}\n`);
}
