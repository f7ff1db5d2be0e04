import { join } from "node:path";
import { agentExporter, formatFrontmatter } from "@personakit/host-kit/internal";
import { modelOf } from "./model.js";

/** Writes a subagent of Gemini CLI. */
export const exportSubagent = agentExporter({
  host: "gemini",
  usersFolder: (home, env) => join(env.GEMINI_CLI_HOME || home, ".gemini/agents"),
  projectFolder: ".gemini/agents",
  extension: ".md",
  tools: {
    run_shell_command: ["Bash"],
    read_file: ["Read"],
    write_file: ["Write"],
    replace: ["Edit"],
    list_directory: ["LS"],
    glob: ["Glob"],
    grep_search: ["Grep"],
    web_fetch: ["WebFetch"],
    google_web_search: ["WebSearch"],
    activate_skill: ["Skill"],
    ask_user: ["AskUserQuestion"],
    write_todos: ["TodoWrite"],
    invoke_agent: ["Agent"],
  },
  mcpName({ server, tool }) {
    if (server === "*") return "mcp_*";
    // Gemini CLI ends a server's name at the first underscore.
    return server.includes("_") ? undefined : `mcp_${server}_${tool}`;
  },
  turns: { status: "enforced", reason: "By the subagent's own `max_turns`." },
  format({ name, description, prompt, granted }, launch, warn) {
    const { temperature, maxTurns } = launch.policy.persona;
    const model = modelOf(launch);
    if (launch.model && launch.model !== "inherit" && !model)
      warn(`${launch.model} is not a Gemini model, so the subagent uses its parent's.`);
    const frontmatter = formatFrontmatter({
      ...{ name, description, model, temperature },
      max_turns: maxTurns,
      tools: granted && [...granted.keys()],
    });
    // A subagent fails on a `${name}` that it has no value for. This joiner has no width.
    return `${frontmatter}\n${prompt.replace(/\$(?=\{\w+\})/g, "$$\u2060")}\n`;
  },
  usage: (name) => `Ask Gemini CLI for the ${name} subagent, or start a prompt with @${name}.`,
});
