import { PersonaError, type Place } from "../../diagnostics.js";
import { mainKeysOf, profileTool } from "../../tools/tool-profile.js";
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

  const profile = profileTool({ name: tool });
  // A shell line can start with a brace too, but not with a key and its colon.
  const json = profile.builtIn?.action === "shell" ? /^\s*\{\s*"\w+"\s*:/ : /^\s*\{\s*["}]/;
  if (json.test(argument)) {
    try {
      return { tool, input: JSON.parse(argument) };
    } catch (error) {
      const message = `The input of ${tool} is not valid JSON: ${(error as Error).message}.`;
      throw PersonaError.of("invalid-call", message, place);
    }
  }
  const [key = "path"] = mainKeysOf(profile);
  // A search under another host's name is known by its pattern.
  const pattern = profile.mapped && profile.builtIn?.action === "search" && { pattern: "" };
  return { tool, input: { ...pattern, [key]: argument } };
}
