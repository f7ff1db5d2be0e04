import { PersonaError } from "@personakit/core";
import { isMapping } from "@personakit/core/internal";
import { readSettingsText } from "../settings.js";

/** The keys and list indexes that lead to a value. */
export type KeyPath = readonly (string | number)[];

/** A settings file's values, and where each is written. */
export interface SettingsFile {
  readonly values: Record<string, unknown>;
  /** It has comments or trailing commas, which Claude Code does not accept. */
  readonly isLoose: boolean;
  lineOf(path: KeyPath): number | undefined;
}

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const COMMENTS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?(?:\*/|$)`, "g");
const LAST_COMMAS = new RegExp(String.raw`(${STRING})|,(?=\s*[\]}])`, "g");
const TOKENS = new RegExp(String.raw`${STRING}|[{}[\],\n]|[\w.+-]+`, "g");

/** Deeper values are never reported. */
const DEPTH = 4;

function linesOf(json: string): Map<string, number> {
  const lines = new Map<string, number>();
  // An object's entry is undefined until its key is read.
  const path: (string | number | undefined)[] = [];
  let line = 1;
  for (const [token] of json.matchAll(TOKENS)) {
    const last = path.length - 1;
    const key = path[last];
    if (token === "\n") line++;
    else if (token === "}" || token === "]") path.pop();
    else if (token === ",") path[last] = typeof key === "number" ? key + 1 : undefined;
    else {
      if (last >= 0 && key === undefined) path[last] = JSON.parse(token);
      if (typeof key !== "string" && last < DEPTH) lines.set(path.join("\0"), line);
      if (token === "{" || token === "[") path.push(token === "[" ? 0 : undefined);
    }
  }
  return lines;
}

/** Reads a settings file. Throws a `PersonaError` if it holds no JSON object. */
export function readSettingsFile(file: string): SettingsFile {
  const text = readSettingsText(file);
  const blank = (all: string, quoted?: string): string => quoted ?? all.replace(/./g, " ");
  const json = text.replace(COMMENTS, blank).replace(LAST_COMMAS, blank);
  const fail = (problem: string, offset = 0): never => {
    const message = `${problem}. Fix the file, then import it again.`;
    const line = json.slice(0, offset).split("\n").length;
    throw PersonaError.of("bad-claude-settings", message, { file, line });
  };
  let values: unknown;
  try {
    values = JSON.parse(json.trim() ? json : "{}");
  } catch (error) {
    // The rest of the message quotes the file, which may hold secrets.
    const [problem, offset] = (error as Error).message.split(
      / in JSON at position |, (?:\.\.\.)?"/,
    );
    fail(`This is not JSON: ${problem}`, Number.parseInt(offset ?? "", 10) || 0);
  }
  if (!isMapping(values)) return fail("Claude Code's settings are a JSON object, and this is none");
  const lines = linesOf(json);
  return { values, isLoose: json !== text, lineOf: (path) => lines.get(path.join("\0")) };
}
