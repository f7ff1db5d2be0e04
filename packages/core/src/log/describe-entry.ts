import { argumentOf, profileOfCall } from "../adapter/call-subject.js";
import type { Persona } from "../persona/persona.js";
import { describeRule } from "../persona/rules/describe-rule.js";
import type { Rule } from "../persona/rules/rule.js";
import { argumentValues } from "../policy/conditions/argument-values.js";
import { MISSING } from "../policy/conditions/condition.js";
import { ToolPlanner } from "../policy/tool-plan.js";
import type { LogEntry } from "../policy/types.js";
import { findArguments } from "../tools/find-arguments.js";
import { filesOfPatchCall } from "../tools/patch.js";
import { mainKeysOf, type ToolProfile } from "../tools/tool-profile.js";
import type { Input, ToolCall, ToolTable } from "../tools/types.js";
import type { LoggedRule, LogRecord } from "./record.js";
import { MAX_ARGUMENT_LENGTH, OMITTED, withinLength, withoutContents } from "./without-contents.js";

type Blank = (text: string) => string;

const NO_TABLE = {};
const MAX_TOOLS = 1000;
const MAX_VALUE_LENGTH = 200;
const MAX_VALUES = 20;
const CONTENTS_KEY = /(?:contents?|body|text|_string|_str|patch|diff|data)$/i;

/** How a record names a rule: two with the same text can differ in `when`. */
const nameOf = ({ text, when }: Rule): string => describeRule({ text, when });

/** A persona's rules, for telling later which were never used. */
export function loggedRules(persona: Persona, blank: Blank): LoggedRule[] {
  const asks = new Set(persona.ask.map(nameOf));
  const allows = persona.allow
    .flatMap(({ rules }) => rules)
    .filter((rule) => !asks.has(nameOf(rule)));
  const lists = { allow: allows, ask: persona.ask, deny: [...persona.deny, ...persona.remove] };
  const all = (["allow", "ask", "deny"] as const).flatMap((effect) =>
    lists[effect].map((each): [string, LoggedRule] => {
      const [rule, name] = [blank(describeRule(each)), blank(nameOf(each))];
      const isWhole = effect === "allow" && !each.scope && !each.when;
      const more = { ...(name !== rule && { name }), ...(isWhole && { tools: each.tool }) };
      return [`${effect} ${rule}`, { effect, rule, ...more }];
    }),
  );
  return [...new Map(all).values()];
}

/** Returns a function that gives the part of a record that is about the call, fit to be kept. */
export function createDescriber(
  persona: Persona,
  blank: Blank,
): (entry: LogEntry) => Omit<LogRecord, "version" | "time" | "run" | "persona" | "host"> {
  let planner: ToolPlanner | undefined;
  const conditionsOfTool = new Map<string, string[]>();
  const profiles = new Map<string, ToolProfile>();
  const blankedRules = new Map<string, string>();

  function profileOf(call: ToolCall, table: ToolTable): ToolProfile {
    const isMapped = Object.hasOwn(table, call.tool);
    const known = isMapped ? undefined : profiles.get(call.tool);
    if (known) return known;
    const profile = profileOfCall(call, table);
    // What an MCP tool is does not depend on its input.
    if (!isMapped && profile.mcpName && profiles.size < MAX_TOOLS) profiles.set(call.tool, profile);
    return profile;
  }

  function blankRule(rule: string): string {
    if (!blankedRules.has(rule)) blankedRules.set(rule, blank(rule));
    return blankedRules.get(rule) as string;
  }

  /** The arguments that the tool's `when` rules name. */
  function conditionsOf(profile: ToolProfile): string[] {
    let names = conditionsOfTool.get(profile.name);
    if (!names) {
      planner ??= new ToolPlanner(persona);
      const { allows = [], restrictions = [] } =
        planner.conditionalRules(profile, persona.allow) ?? {};
      const conditions = [...allows, ...restrictions].flatMap(({ when = [] }) => when);
      names = [...new Set(conditions.map(({ argument }) => argument))];
      // A client can make up names without end.
      if (conditionsOfTool.size < MAX_TOOLS) conditionsOfTool.set(profile.name, names);
    }
    return names;
  }

  function judgedIn(profile: ToolProfile, input: Input): string | undefined {
    const { builtIn, known } = profile;
    const names = builtIn || known ? [] : conditionsOf(profile);
    const values = names.length > 0 && whenValues(profile, input, names);
    if (values) return cutText(blank(values));
    const text =
      builtIn?.action === "patch" ? patchedFiles(profile, input) : argumentOf(profile, input);
    if (text === undefined) return undefined;
    const isLine = builtIn
      ? builtIn.action === "shell"
      : !known && /\s/.test(text) && findArguments(input, false).commands.length > 0;
    return isLine ? withinLength(blank(withoutContents(text))) : cutText(blank(text));
  }

  return ({ call, table = NO_TABLE, decision: { verdict, rule }, by, needed }) => {
    const profile = profileOf(call, table);
    let argument: string | undefined;
    try {
      argument = judgedIn(profile, call.input ?? {});
    } catch {
      // A call whose input makes no sense still gets its record.
    }
    // A refusal tries other spellings for its hint, and what those need was not used.
    const used = needed?.size
      ? [...needed].filter(({ text }) => verdict !== "deny" || text === rule)
      : [];
    const names = used.map(nameOf);
    if (rule !== null && !used.some(({ text }) => text === rule)) names.unshift(rule);
    return {
      tool: profile.name.slice(0, MAX_VALUE_LENGTH),
      argument: argument ?? null,
      verdict,
      rule: rule === null ? null : blankRule(rule),
      by,
      rules: names.some((name) => name !== rule) ? [...new Set(names.map(blankRule))] : undefined,
    };
  };
}

function patchedFiles(profile: ToolProfile, input: Input): string | undefined {
  const paths = filesOfPatchCall(input, mainKeysOf(profile)).map(({ path }) => path);
  return [...new Set(paths)].join("\n") || undefined;
}

function whenValues(
  profile: ToolProfile,
  input: Input,
  names: readonly string[],
): string | undefined {
  const entries = names.flatMap((name) => {
    const given = argumentValues(profile, input, name).filter((value) => value !== MISSING);
    const shown = given.slice(0, MAX_VALUES).map((value) => shownValue(name, value));
    return shown.length > 0 ? [[name, shown.length > 1 ? shown : shown[0]]] : [];
  });
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : undefined;
}

function shownValue(name: string, value: unknown): unknown {
  if (typeof value !== "string") return typeof value === "object" && value ? OMITTED : value;
  return CONTENTS_KEY.test(name) || value.length > MAX_VALUE_LENGTH || value.includes("\n")
    ? OMITTED
    : value;
}

const cutText = (text: string): string =>
  text.length > MAX_ARGUMENT_LENGTH ? text.slice(0, MAX_ARGUMENT_LENGTH - 1) + OMITTED : text;
