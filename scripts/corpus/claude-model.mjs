// What Claude Code does with a call under its rules. It shares no code with the import.
import { createRequire } from "node:module";
import { relative } from "node:path";

// Claude Code's paths are gitignore patterns, so a gitignore library judges them.
const ignore = createRequire(new URL("../../packages/core/", import.meta.url))("ignore");

/** A rule's tool and scope. Undefined for text that is no rule. */
export function split(rule) {
  const [, tool, scope] = /^([\w*-]+)(?:\((.+)\))?$/s.exec(rule) ?? [];
  return tool && { tool: tool === "Task" ? "Agent" : tool, scope };
}

const quote = (text) => text.replace(/[\\^$.|?+()[\]{}]/g, "\\$&");
const like = (glob, text) => new RegExp(`^${quote(glob).replaceAll("*", ".*")}$`, "s").test(text);
const isIn = (folder, path) => !relative(folder, path).startsWith("..");

function matchesCommand(scope, command) {
  const isPrefix = (prefix) => command === prefix || command.startsWith(`${prefix} `);
  if (scope.endsWith(" :*")) return false;
  if (scope.endsWith(":*")) return isPrefix(scope.slice(0, -2));
  return /^[^*]* \*$/.test(scope) ? isPrefix(scope.slice(0, -2)) : like(scope, command);
}

function matchesPath(scope, path, list, { root, home }) {
  const [, mark = "", rest] = /^(\/\/|~\/|\/|\.\/)?(.*)$/s.exec(scope);
  const start = { "//": "/", "~/": home }[mark] ?? root;
  if (!isIn(start, path) || start === path) return false;
  const isRelative = mark === "" || mark === "./";
  const floats = list !== "allow" && /^[^/]+\/\*\*$/.test(rest);
  const pattern = isRelative ? (floats ? `**/${rest}` : rest) : `/${rest}`;
  return ignore().add(pattern).ignores(relative(start, path));
}

function matchesName(name, tool, list) {
  if (!name.includes("*"))
    return name === tool || (/^mcp__(?!.*__)/.test(name) && tool.startsWith(`${name}__`));
  return (list !== "allow" || /^mcp__[^*]+__/.test(name)) && like(name, tool);
}

function matches(rule, list, { tool, input }, places) {
  const { tool: name, scope } = split(rule) ?? {};
  if (!name) return false;
  const path = input.file_path;
  const closesWrites = list === "deny" && name === "Read" && path !== undefined;
  if (scope === undefined) return closesWrites || matchesName(name, tool, list);
  if (scope === "*" && path && list === "allow") return name === tool && isIn(places.root, path);
  if (scope === "*") return closesWrites || name === tool;
  if (path) {
    const applies =
      name === "Read"
        ? tool === "Read" || closesWrites
        : name === "Edit" && (tool !== "Read" || list === "allow");
    return applies && matchesPath(scope, path, list, places);
  }
  if (name !== tool) return false;
  if (tool === "Bash") return matchesCommand(scope, input.command);
  if (tool === "WebFetch") return like(scope, `domain:${new URL(input.url).hostname}`);
  if (tool === "Agent") return scope === input.subagent_type;
  const prefix = /^(.*)[ :]\*$/.exec(scope)?.[1];
  return tool === "Skill" && (prefix ? input.skill.startsWith(prefix) : scope === input.skill);
}

const SENSITIVE = /\/\.(?:(?:git|claude)\/|(?:bashrc|zshrc|envrc|npmrc|docker\/config\.json)$)/;
const READ_ONLY =
  /^(?:ls|cat|head|tail|wc|grep|rg|diff|echo|which|pwd|sed -n|find(?!.* -(?:delete|exec))|git (?:status|diff|log|show|blame|ls-files|rev-parse|branch(?= --list|(?: -[arv]+| --show-current)?$)))(?: |$)/;
const HELD_TO_FOLDERS =
  /^(?:cd|ls|cat|head|tail|wc|grep|rg|diff|find|stat|sort|mkdir|touch|rm|rmdir|mv|cp) (?:.* )?(?:\.\.|~|\/)/;

function runsUnasked(permissions, call, places) {
  const has = (list) => (permissions[list] ?? []).some((rule) => matches(rule, list, call, places));
  if (has("deny") || has("ask")) return false;
  const { command, file_path: path } = call.input;
  if (path && call.tool !== "Read" && SENSITIVE.test(path)) return false;
  if (call.tool === "Bash" && permissions.allow.some((rule) => /^Bash(?:\(\*\))?$/.test(rule)))
    return true;
  if (call.tool !== "Bash")
    return has("allow") || (call.tool === "Read" && isIn(places.root, path));
  return !HELD_TO_FOLDERS.test(command) && (has("allow") || READ_ONLY.test(command));
}

/** Whether Claude Code runs a call without a question. Each command of a line is judged alone. */
export function claudeRuns(permissions, call, places) {
  if (call.tool !== "Bash") return runsUnasked(permissions, call, places);
  return call.input.command
    .split(/\s*(?:&&|;|\|)\s*/)
    .every((command) => runsUnasked(permissions, { tool: "Bash", input: { command } }, places));
}
