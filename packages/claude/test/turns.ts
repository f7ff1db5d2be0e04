import { collectTurn } from "../../host-kit/test/world.js";
import { claudeCode } from "../src/code/claude-code.js";
import { CLAUDE } from "./world.js";

export const bash = (command) => ({ tool: "Bash", input: { command } });
export const writeFile = (file_path) => ({ tool: "Write", input: { file_path, content: "new\n" } });
export const readFile = (file_path) => ({ tool: "Read", input: { file_path } });

/** The frontmatter of one `permissions` block. */
export const permit = (allowed_tools, rest = {}) =>
  `permissions: ${JSON.stringify({ allowed_tools, ...rest })}`;

/** Runs one turn in the real Claude Code, without the OS sandbox, and collects its events. */
export async function runTurn(launch, turn = {}, options = {}) {
  const adapter = claudeCode({ executable: CLAUDE, noSandbox: true, ...options });
  return collectTurn(adapter, launch, turn);
}
