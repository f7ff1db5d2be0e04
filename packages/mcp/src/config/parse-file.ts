import { PersonaError } from "@personakit/core";
import json5 from "json5";
import { parse as parseToml } from "smol-toml";
import { type Fields, isFields } from "../protocol/json.js";

/** The code of every diagnostic about a servers file. */
export const CODE = "mcp-config";

/** Parses TOML, or JSON with comments and trailing commas. */
export function parseFile(text: string, file: string): Fields {
  const isToml = /\.toml$/i.test(file);
  try {
    const config = isToml ? parseToml(text) : json5.parse(text);
    return isFields(config) ? config : {};
  } catch (error) {
    // The parsers' own messages quote the file.
    const message = isToml
      ? "The file is not TOML. Look for a missing quote or bracket, or a key that is set twice."
      : "The file is not JSON. Look for a missing quote, comma or bracket. A TOML file's name must end in .toml.";
    const { line, lineNumber } = error as { line?: number; lineNumber?: number };
    throw PersonaError.of(CODE, message, { file, line: line ?? lineNumber });
  }
}

/** The line on which a server's entry seems to start. */
export function lineOf(text: string, name: string): number | undefined {
  const quoted = JSON.stringify(name);
  const starts = [`${quoted}:`, `mcp_servers.${name}]`, `mcp_servers.${quoted}]`];
  const offset = starts.map((start) => text.indexOf(start)).find((at) => at >= 0);
  return offset === undefined ? undefined : text.slice(0, offset).split("\n").length;
}
