import { asLine, findArguments } from "../tools/find-arguments.js";
import {
  fitsGuess,
  mainKeysOf,
  profileByName,
  profileHostTool,
  type ToolProfile,
} from "../tools/tool-profile.js";
import type { Input, ToolCall, ToolTable } from "../tools/types.js";

/** The tool that a host's call is, for the rules. */
export function profileOfCall({ tool, input }: ToolCall, table: ToolTable): ToolProfile {
  const known = profileHostTool({ name: tool }, table);
  const isNamesake = known.mapped?.guess && !fitsGuess(known, input ?? {});
  return isNamesake ? profileByName({ name: tool }) : known;
}

/** The command, path, URL or name in a call. */
export function argumentOf(profile: ToolProfile, input: Input): string | undefined {
  const { builtIn, known } = profile;
  // A patch's main argument is file contents.
  if (builtIn?.action === "patch") return undefined;
  if (builtIn || known) {
    const values = mainKeysOf(profile).map((key) => input[key]);
    const texts = builtIn?.action === "shell" ? values.map(asLine) : values;
    return texts.find((value) => typeof value === "string");
  }
  try {
    const { commands, urls, paths } = findArguments(input, true);
    return commands[0]?.line ?? urls[0] ?? paths.find(({ certain }) => certain)?.path;
  } catch {
    // An input that nests too deeply still gets its record.
    return undefined;
  }
}
