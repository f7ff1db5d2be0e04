import type { Condition, Decision, Diagnostic, Persona, Rule, ToolInfo } from "@personakit/core";
import {
  conditionalRulesOf,
  didYouMean,
  findBuiltInTool,
  suggest,
} from "@personakit/core/internal";
import type { Fields } from "../../protocol/json.js";
import { findArgument, typesOf } from "./argument-schemas.js";

/** What is wrong with a persona's `when` rules, going by the real tools. */
export interface ConditionReport {
  readonly diagnostics: readonly Diagnostic[];
  /** By tool, the refusal of its calls, as a deny or an ask that was meant for it cannot work. */
  readonly refusals: ReadonlyMap<string, Decision>;
}

interface Mistake {
  readonly code: string;
  readonly problem: string;
  /** The tools that the condition was probably meant for, and would let through. */
  readonly missed: readonly string[];
}

/** Checks each `when` against the input schemas of the tools that its rule names. */
export function checkConditions(persona: Persona, tools: readonly ToolInfo[]): ConditionReport {
  const rulesOf = conditionalRulesOf(persona);
  const named = new Map<Rule, ToolInfo[]>();
  for (const tool of tools) {
    const { allows = [], restrictions = [] } = rulesOf(tool) ?? {};
    // A rule on a built-in tool, such as Read, is about that tool's arguments.
    for (const rule of [...allows, ...restrictions].filter((each) => !findBuiltInTool(each.tool)))
      if (!named.get(rule)?.push(tool)) named.set(rule, [tool]);
  }

  const restricting = new Set([...persona.deny, ...persona.ask]);
  const diagnostics: Diagnostic[] = [];
  const refusals = new Map<string, Decision>();
  for (const [rule, own] of named) {
    const { text, file, line, when = [] } = rule;
    const restricts = restricting.has(rule);
    for (const condition of when) {
      for (const { code, problem, missed } of mistakesOf(rule, condition, own, restricts)) {
        const message = `\`when.${condition.argument}\` of ${text} ${problem}`;
        diagnostics.push({ severity: restricts ? "error" : "warning", code, message, file, line });
        const hint = "Tell the user to correct the rule. Until then, this tool is refused.";
        for (const name of restricts ? missed : [])
          refusals.set(name, { verdict: "deny", rule: text, reason: message, hint });
      }
    }
  }
  return { diagnostics, refusals };
}

function mistakesOf(
  rule: Rule,
  { argument, values, pattern }: Condition,
  tools: readonly ToolInfo[],
  restricts: boolean,
): Mistake[] {
  const looked = tools.map(({ name, inputSchema = {} }) => ({
    name,
    // A deny or an ask matches an argument in any letter case.
    ...findArgument(inputSchema as Fields, argument, restricts),
  }));
  const schemas = looked.flatMap(({ found }) => found);
  if (schemas.length === 0) {
    const isExact = !rule.tool.includes("*");
    const missed = looked.filter(({ others }) => isExact || suggest(argument, others));
    // A rule for any server may be meant for one that is not here.
    if (missed.length === 0 && !/^mcp__[^*]+__/.test(rule.tool)) return [];
    const others = [...new Set(looked.flatMap((each) => each.others))];
    const cure = others.length > 0 ? didYouMean(argument, others) : "Remove the condition.";
    const problem = `never matches, as ${tools.length > 1 ? "none of its tools has that" : "the tool has no such"} argument. ${cure}`;
    return [{ code: "unknown-argument", problem, missed: missed.map(({ name }) => name) }];
  }

  const wanted = values ?? [pattern === undefined ? 0 : ""];
  return wanted.flatMap((value): Mistake[] => {
    const typed = schemas.filter((schema) => takesTypeOf(schema, value));
    const shown = values ? JSON.stringify(value) : `a ${typeof value}`;
    if (typed.length === 0) {
      const types = [...new Set(schemas.flatMap(typesIn))].join(" or ");
      const problem = `asks for ${shown}, and the argument is of type ${types}. Write a test of that type.`;
      return [{ code: "argument-type", problem, missed: [] }];
    }
    if (!values || typed.some((schema) => membersOf(schema)?.includes(value) ?? true)) return [];
    const namesIn = (some: readonly Fields[]) =>
      some.flatMap((each) => membersOf(each) ?? []).map(String);
    const missed = looked.filter(({ found }) => suggest(String(value), namesIn(found)));
    const problem = `asks for ${shown}, which the argument never is. ${didYouMean(String(value), [...new Set(namesIn(typed))])}`;
    return [{ code: "argument-value", problem, missed: missed.map(({ name }) => name) }];
  });
}

const typeOf = (value: unknown): string => (value === null ? "null" : typeof value);

function membersOf(schema: Fields): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return Array.isArray(schema.enum) ? schema.enum : undefined;
}

function typesIn(schema: Fields): unknown[] {
  return typesOf(schema) ?? membersOf(schema)?.map(typeOf) ?? [];
}

function takesTypeOf(schema: Fields, value: unknown): boolean {
  const types = typesIn(schema);
  return (
    types.length === 0 ||
    types.includes(typeOf(value)) ||
    (types.includes("integer") && Number.isInteger(value)) ||
    (value === null && schema.nullable === true)
  );
}
