import type { Declaration } from "../build-persona.js";
import type { FormatFile } from "../format.js";
import {
  invalid,
  limitedServers,
  pick,
  readAgentMarkdown,
  refuseOtherLimits,
  translateTools,
} from "./agent-file.js";

const TOOLS = new Map([
  ["*", "*"],
  ["mcp_*", "mcp__*"],
  ["run_shell_command", "Bash"],
  ["read_file", "Read"],
  ["read_many_files", "Read"],
  ["list_directory", "LS"],
  ["glob", "Glob"],
  ["grep_search", "Grep"],
  ["search_file_content", "Grep"],
  ["write_file", "Write"],
  ["replace", "Edit"],
  ["web_fetch", "WebFetch"],
  ["google_web_search", "WebSearch"],
  ["activate_skill", "Skill"],
  ["write_todos", "TodoWrite"],
  ["ask_user", "AskUserQuestion"],
]);

function translate(name: string): string[] | undefined {
  const known = TOOLS.get(name);
  if (known) return [known];
  // Gemini CLI ends a server's name at the first underscore.
  const [, server, tool] = /^mcp_([a-z\d.-]+)_([\w.-]+|\*)$/i.exec(name) ?? [];
  return server ? [`mcp__${server}__${tool}`] : undefined;
}

/** Reads a subagent of Gemini CLI. */
export function readGeminiAgent(text: string, file: FormatFile): Declaration[] {
  // Gemini CLI passes over these.
  if (file.skipOrdinary && file.name.startsWith("_")) return [];
  return readAgentMarkdown(text, file, undefined, (agent, narrowed) => {
    const isRemote = agent.at("kind").value === "remote" || agent.at("agent_card_url").value;
    if (isRemote || Array.isArray(agent.value)) {
      if (file.skipOrdinary) return undefined;
      invalid(agent, "A remote agent runs elsewhere, so it is no persona.");
    }
    refuseOtherLimits(agent, "Gemini CLI", ["tools", "max_turns", "model", "name"]);
    const name = agent.at("name").value;
    if (typeof name !== "string") invalid(agent, "Gemini CLI needs a `name`. Add one.");
    const servers = ["mcp_servers", "mcpServers"].map((key) => agent.at(key));
    return {
      ...pick(agent, "name", "description", "model", "temperature", "timeout_mins"),
      maxTurns: agent.at("max_turns").value,
      tools: translateTools(agent.at("tools"), translate, narrowed),
      // A subagent of Gemini CLI never starts another.
      disallowedTools: ["Agent", ...servers.flatMap((each) => limitedServers(each, narrowed))],
    };
  });
}
