import { PersonaError, type Place } from "../../diagnostics.js";
import { LIMITS } from "../../limits.js";
import { findBuiltInTool, type ToolAction } from "../../tools/built-in-tools.js";
import { profileTool } from "../../tools/tool-profile.js";
import { normalizeDomain } from "./domain.js";
import { foreignSyntax } from "./foreign-syntax.js";
import { pathPatternProblem } from "./path-pattern.js";
import type { Rule, Scope } from "./rule.js";

const TAGS = new Map([
  ["tag!all", "*"],
  ["tag!all_mcp", "mcp__*"],
]);

const SCOPE_KINDS: Partial<Record<ToolAction, Scope["kind"]>> = {
  shell: "command",
  fetch: "domain",
  name: "name",
};

type Fail = (cure: string) => never;

/** Parses `Tool` or `Tool(scope)`. Throws a `PersonaError` that says how to fix it. */
export function parseRule(source: string, place?: Place): Rule {
  const text = source.trim();
  const fail: Fail = (cure) => {
    const shown = text.length > 120 ? `${text.slice(0, 120)}…` : text;
    throw PersonaError.of("invalid-rule", `The rule "${shown}" does not parse. ${cure}`, place);
  };
  if (text.length > LIMITS.ruleLength) fail(`Keep it under ${LIMITS.ruleLength} characters.`);

  const open = text.indexOf("(");
  const tool = parseToolName(open < 0 ? text : text.slice(0, open).trimEnd(), fail);
  const rule: { -readonly [Key in keyof Rule]: Rule[Key] } = {
    text,
    tool,
    file: place?.file,
    line: place?.line,
  };
  if (open < 0) return rule;

  const close = closingBracket(text, open);
  if (close < 0) fail(`Close its bracket: "${text})".`);
  if (close < text.length - 1) fail('Nothing may follow the ")". Give each rule its own entry.');
  const pattern = text.slice(open + 1, close).trim();
  if (pattern === "") fail(`Write "${tool}" for every call, or put a pattern in the brackets.`);
  if (pattern !== "*") rule.scope = parseScope(tool, pattern, fail);
  return rule;
}

function parseToolName(name: string, fail: Fail): string {
  const builtIn = findBuiltInTool(name)?.name ?? TAGS.get(name.toLowerCase());
  if (builtIn) return builtIn;

  const [, head = "", separator, rest] = /^([\w-]+)(:\s*|\s+)(.*)$/s.exec(name) ?? [];
  if (separator && findBuiltInTool(head)) {
    const words = name.split(/\s+/);
    if (words.every(findBuiltInTool)) fail(`Separate tools with commas: "${words.join(", ")}".`);
    fail(
      rest === "*" || !rest ? `Write "${head}".` : `Write "${head}(${rest})", or a list of tools.`,
    );
  }
  if (/[{}|?^$[\]]/.test(name) && /^\S+$/.test(name))
    fail("Write a tool name, in which only * is a wildcard. Give each tool its own entry.");
  if (!/^[\w*][\w*./:-]*$/.test(name)) {
    fail('Write a tool name, with an optional pattern in brackets: "Read" or "Write(docs/**)".');
  }
  if (!/^mcp__/i.test(name)) return name;
  const server = name.slice("mcp__".length);
  if (server === "" || server.endsWith("__")) fail(`Write "${name}*" for all of its tools.`);
  // `mcp__server` means all of that server's tools, and none of `mcp__server_two`.
  return server.includes("__") || server.includes("*") ? `mcp__${server}` : `mcp__${server}__*`;
}

function parseScope(tool: string, pattern: string, fail: Fail): Scope {
  const builtIn = findBuiltInTool(tool);
  if (builtIn && !builtIn.action) fail(`${tool} takes no pattern. Write "${tool}".`);
  if (tool.includes("*") && !tool.startsWith("mcp__")) {
    fail('A pattern needs one named tool, such as "Read(src/**)".');
  }
  const action = profileTool({ name: tool }).builtIn?.action;
  const kind = (action && SCOPE_KINDS[action]) ?? "path";
  if (kind === "domain") return { kind, pattern: parseDomain(pattern, fail) };
  const problem = kind === "path" && pathPatternProblem(pattern);
  return problem ? fail(problem) : { kind, pattern };
}

function parseDomain(pattern: string, fail: Fail): string {
  const domain = /^domain\s*:/i.test(pattern) && normalizeDomain(pattern.replace(/^[^:]*:/, ""));
  if (domain) return domain;
  const host = /([\w*-]+(?:\.[\w-]+)+)/.exec(pattern)?.[1] ?? "example.com";
  return fail(`Name one host, without scheme, port or path: "WebFetch(domain:${host})".`);
}

/** The index of the `)` that closes the bracket at `open`, or -1. Quoted brackets do not count. */
function closingBracket(text: string, open: number): number {
  const tokens = /\\.|(?<!\w)"[^"]*"|(?<!\w)'[^']*'|[()]/gs;
  tokens.lastIndex = open;
  let depth = 0;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (token[0] === "(") depth++;
    else if (token[0] === ")" && --depth === 0) return token.index;
  }
  return -1;
}

/** Splits `Read, Bash(a, b)` at its commas, never inside brackets. */
export function splitRules(text: string): string[] {
  if (!text.includes(",")) return text.trim() ? [text.trim()] : [];
  const rules: string[] = [];
  const marks = /[,(]/g;
  let start = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === "(") {
      const close = closingBracket(text, mark.index);
      if (close < 0) break;
      marks.lastIndex = close;
    } else {
      rules.push(text.slice(start, mark.index));
      start = marks.lastIndex;
    }
  }
  return [...rules, text.slice(start)].map((rule) => rule.trim()).filter(Boolean);
}

/** Whether the pattern of a tool that no table knows is plainly an address, a query or the like. */
export function isAboutNoPath({ tool, scope }: Rule): boolean {
  if (scope?.kind !== "path" || !/^[^/]*[\s@:=][^/]*$|:\/\/|^\w+\s.*\s/.test(scope.pattern))
    return false;
  const { builtIn, known } = profileTool({ name: tool });
  return !builtIn && !known;
}

/** A warning for a rule that parses but probably does not mean what its author wanted. */
export function ruleWarning(rule: Rule): string | undefined {
  const { text, tool, scope } = rule;
  if (isAboutNoPath(rule)) {
    return `"${text}" matches no call: a pattern on this tool is a path. To go by an argument, write "- rule: ${tool}" with "when: { ARGUMENT: { pattern: … } }". For a file, start with ./ or **/.`;
  }
  const cure = foreignSyntax(rule);
  if (cure) return `"${text}" would be matched letter for letter. ${cure}`;
  if (!scope?.pattern.includes(",")) return undefined;
  const bare = scope.pattern.replace(/"[^"]*"|'[^']*'|\{.*\}|\[,\]/g, "");
  const listsSeveral = scope.kind === "path" ? /,/ : /,\s|\*,|,\*/;
  if (!listsSeveral.test(bare)) return undefined;
  const separate = scope.pattern.split(",").map((part) => `"${tool}(${part.trim()})"`);
  return `"${text}" is one pattern with a comma in it. For several, write ${separate.join(", ")}.`;
}
