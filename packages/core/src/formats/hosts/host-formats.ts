import type { Format } from "../format.js";
import { isPersonaFileName, markdownPersona } from "../markdown.js";
import { readCodexAgent } from "./codex.js";
import { readCopilotAgent } from "./copilot.js";
import { readGeminiAgent } from "./gemini.js";
import { readOpenCodeAgent, readOpenCodeConfig } from "./opencode.js";

// Each reader is named only inside a function, so that a bundle can put off loading it.

const markdownAt = (place: RegExp) => (path: string) =>
  place.test(path) && !isPersonaFileName(path);

/** A Codex agent role: any `.toml` file. */
export const codexAgent: Format = {
  name: "codex-agent",
  matches: (path) => /\.toml$/i.test(path),
  read: (text, file) => readCodexAgent(text, file),
};

/** Markdown below `agents` or `agent` of `.opencode` or `.config/opencode`. */
export const openCodeAgent: Format = {
  name: "opencode-agent",
  matches: markdownAt(/\/\.(?:config\/)?opencode\/agents?\/.+\.md$/is),
  read: (text, file) => readOpenCodeAgent(text, file),
};

/** The agents of an `opencode.json` or `opencode.jsonc`. */
export const openCodeConfig: Format = {
  name: "opencode-config",
  manifest: true,
  matches: (path) => /\/opencode\.jsonc?$/i.test(path),
  read: (text, file) => readOpenCodeConfig(text, file),
  guessNames: () => [],
};

/** Markdown in `.github/agents` or `.copilot/agents`. */
export const copilotAgent: Format = {
  name: "copilot-agent",
  matches: markdownAt(/\/\.(?:github|copilot)\/agents\/[^/]+\.md$/i),
  read: (text, file) => readCopilotAgent(text, file),
  guessNames: (_, { name }) => [name.replace(/\.agent$/i, "")],
};

/** Markdown in `.gemini/agents`. */
export const geminiAgent: Format = {
  name: "gemini-agent",
  matches: markdownAt(/\/\.gemini\/agents\/[^/]+\.md$/i),
  read: (text, file) => readGeminiAgent(text, file),
  guessNames: markdownPersona.guessNames,
};
