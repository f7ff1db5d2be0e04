import { join } from "node:path";
import { agentExporter } from "@personakit/host-kit/internal";
import { stringify } from "smol-toml";
import { modelOf, unusedSettings } from "./model.js";

/** Writes an agent role of Codex. Codex ignores a role's sandbox, and its switches for web search and subagents. */
export const exportRole = agentExporter({
  host: "codex",
  usersFolder: (home, env) => join(env.CODEX_HOME || join(home, ".codex"), "agents"),
  projectFolder: ".codex/agents",
  extension: ".toml",
  tools: { shell: ["Bash"] },
  mcpName: () => undefined,
  loses({ kind, effect, rule, list }) {
    const takesShell = kind === "tools" && effect !== "allow" && rule?.tool === "Bash";
    const allowsAll = list?.rules.some(({ text }) => text === "*");
    return takesShell || allowsAll ? undefined : "A Codex role can give up its shell, and no more.";
  },
  format({ name, description, prompt, granted }, launch, warn) {
    for (const { message } of unusedSettings(launch)) warn(message);
    // Codex passes over a role whose instructions are blank.
    const instructions = prompt.trim() || description;
    return stringify({
      ...{ name, description },
      model: modelOf(launch),
      developer_instructions: instructions,
      features: granted && !granted.has("shell") ? { shell_tool: false } : undefined,
    });
  },
  usage: (name) => `Ask Codex to spawn the ${name} agent.`,
});
