import { join, resolve } from "node:path";
import type { Format } from "./format.js";
import { isPersonaFileName, markdownPersona, readMarkdown } from "./markdown.js";

/** Claude Code knows none of these, so a file that has one is not a subagent wherever it lies. */
const NOT_CLAUDE = ["mew", "polytoken", "toolFilter", "permissions", "sandbox", "extends"];

/** Markdown below `.claude/agents`, or in `agents` of `CLAUDE_CONFIG_DIR` or of a Claude plugin. */
export const claudeSubagent: Format = {
  name: "claude-subagent",
  matches(path, fs) {
    if (!path.includes("/agents/") || isPersonaFileName(path)) return false;
    if (!markdownPersona.matches(path, fs)) return false;
    if (path.includes("/.claude/agents/")) return true;
    const owner = /^(.+)\/agents\/[^/]+$/s.exec(path)?.[1];
    if (owner === undefined) return false;
    const config = process.env.CLAUDE_CONFIG_DIR;
    if (config && resolve(config) === owner) return true;
    return fs.list(join(owner, ".claude-plugin")).length > 0;
  },
  read: (text, file) => readMarkdown(text, file, (keys) => !NOT_CLAUDE.some((key) => key in keys)),
  guessNames: markdownPersona.guessNames,
};
