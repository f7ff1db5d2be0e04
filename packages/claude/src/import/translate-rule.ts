import { PersonaError, parsePersona } from "@personakit/core";
import { findBuiltInTool } from "@personakit/core/internal";
import { CLAUDE_TOOLS } from "../tools.js";
import { translateCommand } from "./command-rules.js";
import { readAllows, translatePath, writeAllow } from "./path-rules.js";
import {
  type ImportedRule,
  leftOut,
  type Origin,
  type Translation,
  textOf,
  wildcardCondition,
} from "./translation.js";

/** The arguments that a deny or an ask can go by, as in `Agent(model:opus)`. */
const BY_ARGUMENT =
  /^(?:Bash|Agent)\((model|isolation|subagent_type|run_in_background|dangerouslyDisableSandbox|timeout|description)\s*:\s*(.+)\)$/;

const FILE_ACTIONS = ["read", "search", "list", "write", "edit"];

/** Whether a persona with these keys loads without a remark. */
export function loads(keys: object): boolean {
  try {
    const text = `---\n${JSON.stringify({ name: "imported", ...keys })}\n---\n`;
    return !parsePersona(text).diagnostics.some(({ code }) => /-rule$/.test(code));
  } catch (error) {
    if (error instanceof PersonaError) return false;
    throw error;
  }
}

const rulesLoad = (rules: ImportedRule[], { list }: Origin): boolean =>
  rules.length === 0 ||
  loads({ permissions: list === "allow" ? { allowed_tools: rules } : { deny: rules } });

function allowTool(tool: string, hasStar: boolean, { cwd }: Origin): Translation {
  const action = findBuiltInTool(tool)?.action;
  if (action === "write" || action === "edit")
    return { rules: [writeAllow(tool, hasStar ? `${cwd}/**` : undefined)] };
  if (!FILE_ACTIONS.includes(action ?? "")) return { rules: [tool] };
  // With a star, only the working directories, which need no rule.
  if (hasStar) return { rules: tool === "LSP" ? [`LSP(${cwd}/**)`] : readAllows("./**") };
  return { rules: [tool] };
}

function translateDomain(pattern: string, { list }: Origin): Translation {
  const host = /^domain:(.+)$/.exec(pattern)?.[1];
  if (host === "*") return { rules: ["WebFetch"] };
  if (list === "allow" && !host) return leftOut("Claude Code goes only by domain:HOST.");
  if (list === "allow" && host?.replace(/^\*\./, "").includes("*"))
    return leftOut("there the star stops at a dot, and here it would not.");
  return { rules: [`WebFetch(${pattern})`] };
}

function translateSkill(pattern: string, { list }: Origin): Translation {
  const name = pattern.replace(/^\//, "");
  if (list === "allow") {
    const isPlain = /^[^*]+?(?: \*|:\*)?$/.test(name);
    return isPlain
      ? { rules: [`Skill(${name.replace(/ \*$/, "")})`] }
      : leftOut("it names no skill.");
  }
  const glob = name.replace(/^skill:(?!\*$)/, "").replace(/[ :]\*$/, "*");
  // A deny there also finds the skill in a plugin.
  return { rules: [`Skill(${glob})`, ...(glob.includes(":") ? [] : [`Skill(*:${glob})`])] };
}

function whyNoTool(name: string): string | undefined {
  if (/^mcp__[^*]+?(?:__.+)?$/.test(name)) return undefined;
  if (name.includes("*")) return "Claude Code allows wildcards only after mcp__SERVER__.";
  const builtIn = findBuiltInTool(name);
  const isLater =
    /^[A-Z][A-Za-z]+$/.test(name) && (!builtIn || (builtIn.name === name && !builtIn.action));
  return CLAUDE_TOOLS.includes(name) || isLater ? undefined : "Claude Code has no such tool.";
}

function translate(text: string, origin: Origin): Translation | undefined {
  const [, name, scope] = /^([\w*-]+)(?:\((.+)\))?$/s.exec(text) ?? [];
  if (!name) return undefined;
  const isAllow = origin.list === "allow";
  const tool = name === "Task" ? "Agent" : isAllow ? name : (findBuiltInTool(name)?.name ?? name);
  const problem = isAllow && whyNoTool(tool);
  if (problem) return leftOut(problem);
  if (scope && tool.startsWith("mcp__")) return undefined;
  if (scope === undefined || scope === "*") {
    if (isAllow) return allowTool(tool, scope === "*", origin);
    // There, nothing can be written or searched where nothing can be read.
    const closesFiles = tool === "Read" && origin.list === "deny";
    return {
      rules: closesFiles ? [tool, "Grep", "Glob", "Write", "Edit", "NotebookEdit"] : [tool],
    };
  }

  const pattern = scope.replace(/\\([\\()])/g, "$1");
  const [, argument, value] = (!isAllow && BY_ARGUMENT.exec(`${tool}(${pattern})`)) || [];
  if (argument && value) {
    const wanted = /^(?:true|false|[1-9]\d*)$/.test(value)
      ? JSON.parse(value)
      : wildcardCondition(value);
    // `Bash(timeout:*)` is also a command's prefix.
    const asPrefix = pattern === "timeout:*" ? [`${tool}(${pattern})`] : [];
    return { rules: [{ rule: tool, when: { [argument]: wanted } }, ...asPrefix] };
  }
  const action = findBuiltInTool(tool)?.action;
  if (action === "shell") return translateCommand(tool, pattern, origin);
  if (action === "fetch") return translateDomain(pattern, origin);
  if (tool === "Skill") return translateSkill(pattern, origin);
  if (tool === "Agent") return { rules: [`Agent(${pattern})`] };
  return FILE_ACTIONS.includes(action ?? "") ? translatePath(tool, pattern, origin) : undefined;
}

/** Ever wider forms of a deny or an ask that does not load. */
function widenings(text: string, tried: ImportedRule[], origin: Origin): ImportedRule[][] {
  const [, name, rest = ""] = /^([\w*-]+)[\s:(]*(.*?)\)?$/s.exec(text) ?? [];
  const tool = name && findBuiltInTool(name)?.name;
  // Prose between the rules, as people write for want of comments, names no tool.
  if (!name || (!tool && /^\S+\s/.test(text.split("(", 1)[0] ?? ""))) return [];
  const host = /[\w-]+(?:\.[\w-]+)+|localhost/.exec(rest)?.[0];
  const isCutOff = tool === "Bash" && !/[)*]$/.test(text);
  const scope = tool === "WebFetch" && host ? `domain:${host}` : `${rest}${isCutOff ? "*" : ""}`;
  const mended = translate(`${name}(${scope || "*"})`, origin)?.rules ?? [];
  const blurred = (tried.length > 0 ? tried : mended).map((rule) =>
    textOf(rule).replace(/(?<=\().*(?=\)$)/s, (pattern) =>
      // From the first odd character on, anything: in a path, from that folder down.
      /^[.~]?\//.test(pattern) && tool !== "Bash"
        ? pattern.replace(/[^/]*[^\w./*~ -].*/s, "**").replace(/(?:\/\*\*)+$/, "/**")
        : pattern.replace(/\.?[^\w./*~ =:-].*|\.\*.*/s, "*"),
    ),
  );
  return [mended, blurred, translate(name, origin)?.rules ?? [], [`${name}*`]];
}

/** One of Claude Code's rules as rules of a persona. An allow is never wider, and a deny or an ask never narrower. */
export function translateRule(written: string, origin: Origin): Translation {
  const text = written.trim();
  const exact = translate(text, origin);
  if (exact && rulesLoad(exact.rules, origin)) return exact;
  if (origin.list === "allow")
    return leftOut(exact ? "a persona cannot spell it." : "it is no rule to Claude Code either.");
  const rules = widenings(text, exact?.rules ?? [], origin).find(
    (each) => each.length > 0 && rulesLoad(each, origin),
  );
  if (!rules) return leftOut("it names no tool, so Claude Code ignores it too.");
  return {
    rules,
    note: `cannot be carried as written, and became ${rules.map(textOf).join(", ")}.`,
  };
}
