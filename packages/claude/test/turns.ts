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
  const events = [];
  for await (const event of adapter.run(launch, { prompt: "GO", ...turn })) events.push(event);
  const decisions = events.filter(({ type }) => type === "decision");
  return {
    events,
    done: events.at(-1),
    decisions,
    verdicts: decisions.map(({ call, decision }) => `${decision.verdict} ${call.tool}`),
  };
}
