import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import type { DoctorContext, Finding } from "@personakit/core";
import {
  findProgram,
  isProgram,
  isWithin,
  quoteWord,
  realPath,
  splitPath,
} from "@personakit/core/internal";
import type { Fields } from "../code/wire.js";

/** A finding that has no subject yet. */
export type Outcome = Omit<Finding, "subject">;

/** The variables that say where a program, its version manager and the user's personas are. */
const PLACES = /^(?:HOME|NODE_OPTIONS|[A-Z\d_]+_(?:HOME|DIR|ROOT))$/;
const STATUS_2 = /\s\|\|\s*exit 2$/;
const PIECE =
  /(\s+)|'([^']*)'|\\(')|"([^"\\`]*)"|([\w@%+=:,./~${}\u0080-\uffff-][\w@%+=:,./#${}\u0080-\uffff-]*)/guy;
const VARIABLE = /\$(?:\{(HOME|CLAUDE_PROJECT_DIR)\}|(HOME|CLAUDE_PROJECT_DIR)\b)/g;

/**
 * A line that runs a hook as Claude Code would in the project, from any folder. It is built from the
 * hook's words, and only if they are verifiably our own `persona hook`. Otherwise, why there is none.
 */
export function verifiedLine(
  { command, args }: Fields,
  isUsers: boolean,
  context: DoctorContext,
): string | Outcome {
  const { root, env } = context;
  const known = { HOME: env.HOME || homedir(), CLAUDE_PROJECT_DIR: root };
  const text = String(command).trim();
  const words = Array.isArray(args)
    ? [command, ...args].map((word) => expand(String(word), known))
    : splitWords(text.replace(STATUS_2, ""), known);
  const at = words?.indexOf("hook") ?? -1;
  const own = `${context.command.map(quoteWord).join(" ") || "persona"} hook PERSONA || exit 2`;
  const unverified: Outcome = {
    status: "warning",
    message: "Not run, as its command is not verifiably our own persona hook.",
    cure: `To have it proved, write the command as: ${own}`,
  };
  if (!words || (at !== 1 && at !== 2) || !areOwnArguments(words.slice(at + 1))) return unverified;
  const [name = "", script] = words.slice(0, at);
  if (script !== undefined && !/^node(?:js)?$/.test(basename(name))) return unverified;

  const program = name.includes("/") ? resolve(root, name) : findProgram(name, context);
  const entry = script === undefined ? program : resolve(root, script);
  if (!program && splitPath(context).cloned.some((folder) => isProgram(join(folder, name))))
    return unverified;
  if (!program || !isProgram(program) || !entry || !existsSync(entry)) {
    const missing = program && isProgram(program) ? entry : name;
    const message = `Its hook cannot start: ${missing} is not ${program ? "there" : "on PATH"}.`;
    return { status: "failed", message, cure: `Write the command as: ${own}` };
  }

  const isRunning = (path: string) => context.command.map(realPath).includes(realPath(path));
  const isTrusted = (path: string, usual: string, isGenuine: boolean) =>
    isRunning(path) ||
    realPath(path) === realPath(findProgram(usual, context) ?? "/") ||
    (isUsers && isGenuine && !isWithin(realPath(root), realPath(path)));
  if (script !== undefined && !isTrusted(program, "node", true)) return unverified;
  // Node is among the running command's words too, and would run a file named `hook`.
  if (/^node(?:js)?$/.test(basename(realPath(entry)))) return unverified;
  if (!isTrusted(entry, "persona", isOurPackage(entry))) return unverified;

  const variables = {
    ...Object.fromEntries(Object.entries(env).filter(([key]) => PLACES.test(key))),
    ...known,
    PATH: splitPath(context).own.join(delimiter),
  };
  const line = [
    ...Object.entries(variables).map(([key, value = ""]) => `${key}=${value}`),
    ...new Set([program, entry]),
    ...words.slice(at),
  ].map(quoteWord);
  // Calls are counted and logged in the state folder, which is the trial's own.
  line.splice(Object.keys(variables).length, 0, 'XDG_STATE_HOME="$XDG_STATE_HOME"');
  return `/usr/bin/env -i ${line.join(" ")}${STATUS_2.test(text) ? " || exit 2" : ""}`;
}

/** Any other `--adapter` would load a module. */
function areOwnArguments(words: readonly string[]): boolean {
  return words.every(
    (word, index) =>
      !word.startsWith("-") ||
      /^--(?:root(?:=|$)|adapter=claude$)/.test(word) ||
      (word === "--adapter" && words[index + 1] === "claude"),
  );
}

function isOurPackage(entry: string): boolean {
  try {
    const manifest = join(realPath(entry), "..", "..", "package.json");
    return JSON.parse(readFileSync(manifest, "utf8")).name === "personakit";
  } catch {
    return false;
  }
}

function expand(text: string, known: Readonly<Record<string, string>>): string {
  return text.replace(VARIABLE, (_, braced, plain) => known[braced ?? plain] ?? "");
}

/** The words of a line that is one command of plain text, quotes and the two known variables. */
function splitWords(line: string, known: Readonly<Record<string, string>>): string[] | undefined {
  const words = [""];
  let length = 0;
  for (const [piece, space, single, escaped, double, bare] of line.matchAll(PIECE)) {
    length += piece.length;
    const open = double ?? bare?.replace(/^~(?=\/)/, "$HOME") ?? "";
    if (space?.includes("\n") || open.replace(VARIABLE, "").includes("$")) return undefined;
    // A shell would split this value, so the words would not be the ones that we run.
    if (bare?.includes("$") && /\s/.test(expand(bare, known))) return undefined;
    if (space) words.push("");
    else words[words.length - 1] += single ?? escaped ?? expand(open, known);
  }
  return length === line.length ? words : undefined;
}
