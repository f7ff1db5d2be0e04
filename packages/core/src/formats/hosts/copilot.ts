import type { Declaration } from "../build-persona.js";
import type { FormatFile } from "../format.js";
import {
  limitedServers,
  pick,
  readAgentMarkdown,
  refuseOtherLimits,
  translateTools,
} from "./agent-file.js";

/** Our tools, and the names, aliases and VS Code tools that grant them, in lower case. */
const NAMES: readonly (readonly [readonly string[], string])[] = [
  [["*"], "*"],
  [
    ["Bash"],
    "execute shell bash powershell runcommands runinterminal execute/runinterminal runcommands/runinterminal",
  ],
  [["Read"], "read view notebookread readfile read/readfile search/readfile"],
  [["Write", "Edit"], "edit write multiedit notebookedit"],
  [["Edit"], "editfiles edit/editfiles"],
  [["Write"], "create createfile edit/createfile"],
  [["Grep", "Glob"], "search codebase search/codebase"],
  [["Grep"], "grep rg textsearch search/textsearch"],
  [["Glob"], "glob filesearch search/filesearch"],
  [["LS"], "listdirectory search/listdirectory"],
  [["Agent"], "agent custom-agent task runsubagent agent/runsubagent"],
  [["WebFetch", "WebSearch"], "web"],
  [["WebFetch"], "webfetch web_fetch fetch web/fetch"],
  [["WebSearch"], "websearch web_search"],
  [["TodoWrite"], "todo todos todowrite update_todo"],
  [["Skill"], "skill"],
  [["sql"], "sql"],
];
const TOOLS = new Map(
  NAMES.flatMap(([tools, names]) => names.split(" ").map((name) => [name, tools] as const)),
);
/** Before a slash, these are VS Code's sets of tools. Any other word is an MCP server. */
const TOOL_SET = /^(?:execute|runcommands|read|edit|search|agent|web|vscode)$/i;

function translate(name: string): readonly string[] | undefined {
  const known = TOOLS.get(name.toLowerCase());
  const [, owner, tool] = /^([\w.-]+)\/([\w.-]+|\*)$/.exec(name) ?? [];
  if (known || !owner) return known;
  if (!TOOL_SET.test(owner)) return [`mcp__${owner}__${tool}`];
  return tool === "*" ? TOOLS.get(owner.toLowerCase()) : undefined;
}

/** Reads a custom agent of Copilot. Its file names it, as `name` is only for display. */
export function readCopilotAgent(text: string, file: FormatFile): Declaration[] {
  const name = file.name.replace(/\.agent$/i, "");
  return readAgentMarkdown(text, file, name, (agent, narrowed) => {
    refuseOtherLimits(agent, "Copilot", ["tools", "skills", "model", "name"]);
    const removed = limitedServers(agent.at("mcp-servers"), narrowed);
    const agents = agent.at("agents");
    if (agents.value !== undefined && `${agents.value}` !== "*") {
      removed.push("Agent");
      if (`${agents.value}`) narrowed(agents, "`agents` picks subagents, so all are left out.");
    }
    return {
      ...pick(agent, "description", "skills", "hooks"),
      // VS Code takes a list of models, and uses the first that it has.
      model: [agent.at("model").value].flat()[0],
      tools: translateTools(agent.at("tools"), translate, narrowed),
      disallowedTools: removed.length > 0 ? removed : undefined,
    };
  });
}
