import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { PersonaError } from "../diagnostics.js";
import { type LogRecord, parseRecord, type RunInfo } from "../log/record.js";
import { resolveRoot } from "../project-root.js";
import { realPath } from "./local-paths.js";
import { infoFileOf, logFolder } from "./log-folder.js";

/** Where to look for logs. */
export interface FindLogOptions {
  /** Names the state folder. Defaults to `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  readonly cwd?: string | undefined;
  /** The project whose runs come first. Defaults to the nearest git repository, else `cwd`. */
  readonly root?: string | undefined;
}

/** A run's log. One that was copied without the file beside it has no `info`. */
export interface FoundLog {
  readonly path: string;
  readonly info: RunInfo | undefined;
}

/** The logs in the user's state folder, the latest first. */
export function listLogs({ env = process.env }: FindLogOptions = {}): FoundLog[] {
  const folder = logFolder(env);
  const started = ({ info }: FoundLog): number => Date.parse(info?.started ?? "") || 0;
  return namesIn(folder)
    .map((name) => logAt(join(folder, name)))
    .sort((a, b) => started(b) - started(a));
}

/**
 * Finds a log by its path, or by the start of its run's name. With neither, it is the project's
 * latest, else the latest of all.
 *
 * @throws PersonaError when no run fits, or several do.
 */
export function findLog(wanted?: string, options: FindLogOptions = {}): FoundLog {
  const folder = logFolder(options.env ?? process.env);
  if (wanted === undefined) {
    const root = realPath(resolveRoot(options));
    const all = listLogs(options);
    const latest = all.find(({ info }) => info?.root === root) ?? all[0];
    if (latest) return latest;
    const message = `There is no log in ${folder} yet. run, chat, exec, mcp and pipelines each keep one.`;
    throw PersonaError.of("no-log", message);
  }
  const [name, ...others] = namesIn(folder).filter((each) => wanted && each.startsWith(wanted));
  if (name && others.length === 0) return logAt(join(folder, name));
  const path = resolve(options.cwd ?? ".", wanted);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) return logAt(path);
  const problem = name
    ? `${others.length + 1} runs start with "${wanted}"`
    : `"${wanted}" is neither a run nor a file`;
  throw PersonaError.of("unknown-run", `${problem}. See the runs with: persona log --list`);
}

/**
 * Yields the records of the log that `findLog` finds, skipping any line that is none.
 *
 * @throws PersonaError as `findLog` does.
 */
export async function* readLog(
  wanted?: string,
  options: FindLogOptions = {},
): AsyncGenerator<LogRecord> {
  let rest = "";
  for await (const chunk of createReadStream(findLog(wanted, options).path, "utf8")) {
    const lines = (chunk as string).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const record = parseRecord(line);
      if (record) yield record;
    }
  }
  const last = parseRecord(rest);
  if (last) yield last;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  } catch (error) {
    if (/^ENO(?:ENT|TDIR)$/.test((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

function logAt(path: string): FoundLog {
  try {
    const info: RunInfo = JSON.parse(readFileSync(infoFileOf(path), "utf8"));
    const fits = info.personas.every(({ rules }) => Array.isArray(rules));
    return { path, info: fits ? info : undefined };
  } catch {
    return { path, info: undefined };
  }
}
