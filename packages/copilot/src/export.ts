import { join } from "node:path";
import { compileWildcard } from "@personakit/core/internal";
import { isModelAlias } from "@personakit/host-kit";
import { agentExporter, formatFrontmatter } from "@personakit/host-kit/internal";

const UNLISTED = ["Skill", "sql"];
const ALWAYS_OFFERED = "Copilot offers `skill` and `sql` to every agent, whatever its `tools`.";

/** Writes a custom agent of Copilot, with the aliases that all its editions know. */
export const exportAgent = agentExporter({
  host: "copilot",
  usersFolder: (home, env) => join(env.COPILOT_HOME || join(home, ".copilot"), "agents"),
  projectFolder: ".github/agents",
  extension: ".agent.md",
  tools: {
    execute: ["Bash"],
    read: ["Read"],
    edit: ["Write", "Edit"],
    search: ["Grep", "Glob"],
    web: ["WebFetch", "WebSearch"],
    agent: ["Agent"],
    todo: ["TodoWrite"],
  },
  mcpName: ({ server, tool }) => (server === "*" ? undefined : `${server}/${tool}`),
  loses({ kind, rule }) {
    const binds = rule && UNLISTED.some(compileWildcard(rule.tool));
    return kind === "skills" || binds ? ALWAYS_OFFERED : undefined;
  },
  format({ name, description, prompt, granted }, { model, policy }, warn) {
    const isForeign = model !== undefined && isModelAlias(model);
    if (isForeign) warn(`Copilot has no model ${model}, so its default is used.`);
    if (policy.persona.temperature !== undefined) warn("Copilot takes no temperature.");
    if (UNLISTED.some((tool) => policy.access(tool).access !== "allowed")) warn(ALWAYS_OFFERED);
    const frontmatter = formatFrontmatter({
      ...{ name, description },
      model: isForeign ? undefined : model,
      tools: granted && [...granted.keys()],
    });
    return `${frontmatter}\n${prompt}\n`;
  },
  usage: (name) => `Use it with "copilot --agent ${name}".`,
});
