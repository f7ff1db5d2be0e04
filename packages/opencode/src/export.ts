import { join } from "node:path";
import { agentExporter, formatFrontmatter } from "@personakit/host-kit/internal";
import { checkModel, modelOf } from "./model.js";

/** OpenCode's own questions, which the agent's rules would otherwise override. */
const ENV_FILES = { "*": "allow", "*.env": "ask", "*.env.*": "ask", "*.env.example": "allow" };
/** These actions are no tools, and `*` covers them too. */
const QUESTIONS = { external_directory: "ask", doom_loop: "ask" };

/** Writes an agent in version 1's keys. Version 2 translates them, and version 1 would ignore version 2's. */
export const exportAgent = agentExporter({
  host: "opencode",
  usersFolder: (home, env) => join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode/agents"),
  projectFolder: ".opencode/agents",
  extension: ".md",
  tools: {
    bash: ["Bash"],
    read: ["Read"],
    edit: ["Write", "Edit"],
    grep: ["Grep"],
    glob: ["Glob"],
    webfetch: ["WebFetch"],
    websearch: ["WebSearch"],
    skill: ["Skill"],
    task: ["Agent"],
    question: ["AskUserQuestion"],
    todowrite: ["TodoWrite"],
  },
  // `*_*` would also match tools that are no server's.
  mcpName: ({ server, tool }) => (server === "*" ? undefined : `${server}_${tool}`),
  asks: true,
  turns: { status: "enforced", reason: "By the agent's own `steps`." },
  format({ description, prompt, granted }, launch, warn) {
    const { temperature, maxTurns } = launch.policy.persona;
    for (const { message } of checkModel(launch)) warn(message);
    const frontmatter = formatFrontmatter({
      description,
      mode: "all",
      model: modelOf(launch) && launch.model?.trim(),
      temperature,
      steps: maxTurns,
      permission: granted && {
        "*": "deny",
        ...Object.fromEntries(granted),
        ...(granted.get("read") === "allow" && { read: ENV_FILES }),
        ...QUESTIONS,
      },
    });
    return `${frontmatter}\n${prompt}\n`;
  },
  usage: (name) => `Use it with "opencode run --agent ${name}", or mention @${name}.`,
});
