import { PersonaError, type Place } from "../../diagnostics.js";
import { profileTool } from "../../tools/tool-profile.js";
import type { ToolCall } from "../../tools/types.js";

/**
 * Reads a call written like a rule: `Bash(git log)`, `Read(.env)`, or with its whole input as
 * JSON, `mcp__fs__move_file({"source": "a", "destination": "b"})`.
 */
export function parseCall(text: string, place?: Place): ToolCall {
  const [, tool, argument] = /^([\w.:/-]+)\s*(?:\((.*)\))?$/s.exec(text.trim()) ?? [];
  if (tool === undefined) {
    const cure = 'Write Tool or Tool(argument), such as "Bash(git log)".';
    throw PersonaError.of("invalid-call", `"${text.slice(0, 120)}" is not a call. ${cure}`, place);
  }
  if (argument === undefined) return { tool, input: {} };

  const { builtIn, known } = profileTool({ name: tool });
  if (builtIn?.action !== "shell" && /^\s*\{\s*["}]/.test(argument)) {
    try {
      return { tool, input: JSON.parse(argument) };
    } catch (error) {
      const message = `The input of ${tool} is not valid JSON: ${(error as Error).message}.`;
      throw PersonaError.of("invalid-call", message, place);
    }
  }
  const key = builtIn?.keys?.[0] ?? known?.files[0]?.key ?? "path";
  return { tool, input: { [key]: argument } };
}
