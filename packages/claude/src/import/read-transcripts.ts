import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { PersonaError } from "@personakit/core";
import { findBuiltInTool, isMapping } from "@personakit/core/internal";
import { isRefusal } from "./refusals.js";
import { CUT, scanLines } from "./transcript-lines.js";

/** A call that Claude Code let through. */
export interface TranscriptCall {
  readonly tool: string;
  /** Without file contents. */
  readonly input: Record<string, unknown>;
  /** The working directory of the call. */
  readonly cwd: string;
  /** The folder that the session was started in. */
  readonly project: string;
}

/** How far the reading has come. The last report has the totals. */
export interface TranscriptProgress {
  readonly bytes: number;
  readonly totalBytes: number;
  readonly files: number;
  readonly totalFiles: number;
  readonly calls: number;
  /** Calls that the user, a rule or a hook refused. */
  readonly refused: number;
  /** Lines that were cut off or are no JSON, and calls that are too long to judge. */
  readonly brokenLines: number;
}

/** Options of `readTranscripts`. */
export interface TranscriptOptions {
  /** Called after each megabyte and each file. */
  readonly onProgress?: ((progress: TranscriptProgress) => void) | undefined;
}

type Counts = { -readonly [Key in keyof TranscriptProgress]: number };
type Fields = Record<string, unknown>;

const CONTENTS = [
  "content",
  "old_string",
  "new_string",
  "edits",
  "new_source",
  "oldText",
  "newText",
];
const CALL = Buffer.from('"tool_use"');
const ERROR = Buffer.from('"is_error"');
const SUBAGENTS = /\/subagents\/.*$/;

/** A result follows within its turn. A call that has this many after it never got one. */
const MAX_WAITING = 1000;

/** The size of each transcript, by its real path. A session comes before its subagents. */
async function findTranscripts(paths: readonly string[]): Promise<Map<string, number>> {
  const sizes = new Map<string, number>();
  async function addFolder(folder: string): Promise<void> {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) await addFolder(path);
      else if (entry.name.endsWith(".jsonl")) {
        const found = await stat(path).catch(() => undefined);
        if (found?.isFile()) sizes.set(path, found.size);
      }
    }
  }
  for (const path of paths) {
    const real = await realpath(path);
    const found = await stat(real);
    if (found.isDirectory()) await addFolder(real);
    else {
      sizes.set(real, found.size);
      const subagents = join(real.replace(/\.jsonl$/, ""), "subagents");
      if ((await stat(subagents).catch(() => undefined))?.isDirectory()) await addFolder(subagents);
    }
  }
  return new Map([...sizes].sort(([one], [other]) => (one < other ? -1 : 1)));
}

function withoutContents(tool: string, input: Fields): Fields {
  const isSubagent = findBuiltInTool(tool)?.name === "Agent";
  const kept = ([key]: [string, unknown]) =>
    !CONTENTS.includes(key) && !(isSubagent && key === "prompt");
  return Object.fromEntries(Object.entries(input).filter(kept));
}

/** The calls of one file, each held back until it is known that it was not refused. */
class Session {
  readonly #waiting = new Map<string, TranscriptCall>();

  constructor(
    public project: string | undefined,
    readonly seen: Set<string>,
    readonly counts: Counts,
  ) {}

  read(line: Buffer): void {
    // Most lines hold neither a call nor an error, and need no parsing if they look whole.
    const looksWhole = line[0] === 0x7b && line[line.length - 1] === 0x7d;
    if (this.project && looksWhole && !line.includes(CALL) && !hasError(line)) return;
    const record = this.#parse(line);
    if (!record) return;
    const cwd = typeof record.cwd === "string" ? record.cwd : undefined;
    this.project ??= cwd;
    const content = isMapping(record.message) && record.message.content;
    for (const block of Array.isArray(content) ? content.filter(isMapping) : []) {
      if (record.type === "assistant" && block.type === "tool_use") this.#add(block, cwd);
      else if (record.type === "user" && block.type === "tool_result" && isRefusal(record, block))
        this.counts.refused += Number(this.#waiting.delete(String(block.tool_use_id)));
    }
  }

  /** Gives up all waiting calls but the latest `keep`. */
  *release(keep: number): Generator<TranscriptCall> {
    for (const [id, call] of this.#waiting) {
      if (this.#waiting.size <= keep) return;
      this.#waiting.delete(id);
      this.counts.calls++;
      yield call;
    }
  }

  #parse(line: Buffer): Fields | undefined {
    const text = line.toString().trim();
    try {
      const record: unknown = JSON.parse(text || "{}");
      if (isMapping(record)) return record;
    } catch {
      // Counted below.
    }
    this.counts.brokenLines++;
    return undefined;
  }

  #add({ id, name, input }: Fields, cwd: string | undefined): void {
    if (typeof name !== "string" || !isMapping(input)) return;
    const key = typeof id === "string" ? id : `\0${this.seen.size}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const kept = withoutContents(name, input);
    const project = this.project ?? process.cwd();
    if (typeof kept.command === "string" && kept.command.endsWith(CUT)) this.counts.brokenLines++;
    else this.#waiting.set(key, { tool: name, input: kept, cwd: cwd ?? project, project });
  }
}

function hasError(line: Buffer): boolean {
  for (let at = line.indexOf(ERROR); at >= 0; at = line.indexOf(ERROR, at + 1)) {
    const end = at + ERROR.length;
    if (line.toString("latin1", end, end + 8).includes("true")) return true;
  }
  return false;
}

/**
 * Streams the calls in Claude Code's transcripts, given as files or folders, subagents' included.
 * Calls that were refused are left out, and a call that several files repeat comes once.
 *
 * @throws PersonaError when a path cannot be read.
 */
export async function* readTranscripts(
  paths: readonly string[],
  { onProgress }: TranscriptOptions = {},
): AsyncGenerator<TranscriptCall> {
  try {
    const files = await findTranscripts(paths);
    const totalBytes = [...files.values()].reduce((sum, size) => sum + size, 0);
    const counts = {
      bytes: 0,
      totalBytes,
      files: 0,
      totalFiles: files.size,
      calls: 0,
      refused: 0,
      brokenLines: 0,
    };
    const seen = new Set<string>();
    const projects = new Map<string, string | undefined>();
    for (const file of files.keys()) {
      // A subagent may start in another folder than its session.
      const session = new Session(projects.get(file.replace(SUBAGENTS, ".jsonl")), seen, counts);
      for await (const bytes of scanLines(file, (line) => session.read(line))) {
        yield* session.release(MAX_WAITING);
        counts.bytes += bytes;
        onProgress?.({ ...counts });
      }
      yield* session.release(0);
      projects.set(file, session.project);
      counts.files++;
      onProgress?.({ ...counts });
    }
  } catch (error) {
    const { syscall, path, message } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw PersonaError.of(
      "unreadable-file",
      `Cannot read a transcript: ${message}. Check the path.`,
      { file: path },
    );
  }
}
