import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { importClaudeSettings, readTranscripts } from "@personakit/claude/import";
import { type Diagnostic, PersonaError, parseCall } from "@personakit/core";
import type { LimitKeys, ObservedCall } from "@personakit/discovery";
import { findLog, readLog } from "@personakit/runtime";
import { readCalls } from "./read-calls.js";

type Kind = "settings" | "transcript" | "log" | "calls" | "empty";

/** What `persona new --from` was given. `diagnostics` is whole once `calls` has been read. */
interface Sources {
  readonly settings: LimitKeys[];
  readonly calls: AsyncIterable<ObservedCall>;
  readonly diagnostics: Diagnostic[];
}

const KINDS =
  "Give a Claude Code settings file, its transcripts, a Personakit log or run, or a file with one {tool, input} a line.";
const HEAD_BYTES = 2 ** 20;
const PROGRESS_INTERVAL_MS = 100;
const SETTINGS_KEY =
  /"(?:permissions|sandbox|hooks|env|model|ignorePatterns|statusLine|enabledPlugins|\w+McpjsonServers|enableAllProjectMcpServers|includeCoAuthoredBy)"\s*:|claude-code-settings|^\s*\{\s*\}\s*$/;

/** Tells each source's kind by its content, imports the settings, and streams the calls of the rest. */
export async function openSources(given: readonly string[], root: string): Promise<Sources> {
  const files: Record<Kind, string[]> = {
    settings: [],
    transcript: [],
    log: [],
    calls: [],
    empty: [],
  };
  const seen = new Set<string>();
  for (const source of given) {
    const isFolder = statSync(source, { throwIfNoEntry: false })?.isDirectory() === true;
    let isUsable = false;
    for (const file of isFolder ? filesIn(source) : [fileOf(source, root)]) {
      const kind = await kindOf(file);
      isUsable ||= kind !== undefined;
      if (kind && seen.size < seen.add(resolve(file)).size) files[kind].push(file);
    }
    if (!isUsable) {
      const problem = isFolder ? "This folder holds nothing" : "This is nothing";
      throw PersonaError.of("unknown-source", `${problem} to draft from. ${KINDS}`, {
        file: source,
      });
    }
  }
  const imported =
    files.settings.length > 0 ? [importClaudeSettings(files.settings, { root })] : [];
  const diagnostics = imported.flatMap((each) => each.diagnostics);
  const settings = imported.map(({ keys }) => keys);
  return { settings, diagnostics, calls: callsIn(files, root, diagnostics) };
}

function fileOf(source: string, root: string): string {
  if (existsSync(source)) {
    // Telling its kind would use up the start of a pipe.
    if (statSync(source).isFile()) return source;
    throw PersonaError.of("unknown-source", "This is no regular file. Save it to one first.", {
      file: source,
    });
  }
  try {
    return findLog(source, { root }).path;
  } catch {
    throw PersonaError.of("unknown-source", `There is no such file, folder or run. ${KINDS}`, {
      file: source,
    });
  }
}

/** The settings at the top of a folder, and its JSON Lines files at any depth. */
function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => /\.jsonl$|^(?:\.claude\/)?settings(?:\.local)?\.json$/.test(name))
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .sort();
}

async function kindOf(file: string): Promise<Kind | undefined> {
  const chunks = await createReadStream(file, { end: HEAD_BYTES }).toArray();
  const bytes = Buffer.concat(chunks);
  const head = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  if (head.trim() === "") return "empty";
  for (const line of head.split("\n")) {
    const kind = line.startsWith("{") ? kindOfLine(line) : undefined;
    if (kind) return kind;
  }
  // A first record may be longer than what was read, or all that were read of unknown types.
  if (/^\{.{0,2000}"(?:parentUuid|sessionId)":/.test(head)) return "transcript";
  if (file.endsWith(".jsonl") && /"type"\s*:/.test(head)) return "transcript";
  return /^\s*[{/]/.test(head) && SETTINGS_KEY.test(head) ? "settings" : undefined;
}

function kindOfLine(line: string): Kind | undefined {
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line);
  } catch {
    return undefined;
  }
  if (typeof record.tool === "string")
    return "verdict" in record && "run" in record ? "log" : "calls";
  const isOfSession =
    "message" in record || "sessionId" in record || "leafUuid" in record || "messageId" in record;
  return typeof record.type === "string" && isOfSession ? "transcript" : undefined;
}

async function* callsIn(
  files: Record<Kind, string[]>,
  root: string,
  diagnostics: Diagnostic[],
): AsyncGenerator<ObservedCall> {
  const leaveOut = (count: number, what: string, file?: string) => {
    if (count > 0)
      diagnostics.push({
        severity: "warning",
        code: "left-out",
        message: `Left out ${what}: ${count}.`,
        file,
      });
  };
  const progress = createProgress();
  try {
    let totals = { refused: 0, brokenLines: 0 };
    yield* readTranscripts(files.transcript, {
      onProgress(now) {
        totals = now;
        progress.show(
          `Reading transcripts: ${Math.floor((100 * now.bytes) / (now.totalBytes || 1))}%, ${now.calls} calls`,
        );
      },
    });
    leaveOut(totals.refused, "calls of the transcripts that were refused");
    leaveOut(totals.brokenLines, "broken lines of the transcripts");
    let count = 0;
    for (const file of files.log) {
      const project = findLog(file, { root }).info?.root;
      for await (const { tool, argument, verdict } of readLog(file, { root })) {
        progress.show(`Reading logs: ${++count} calls`);
        if (verdict === "allow") yield { ...loggedCall(tool, argument), project };
      }
    }
    for (const file of files.calls) {
      let broken = 0;
      for await (const line of readCalls(createReadStream(file))) {
        progress.show(`Reading calls: ${++count}`);
        if ("call" in line) yield line.call;
        else broken++;
      }
      leaveOut(broken, "lines that are no {tool, input}", file);
    }
  } finally {
    progress.clear();
  }
}

function loggedCall(tool: string, argument: string | null): ObservedCall {
  try {
    return parseCall(argument === null ? tool : `${tool}(${argument})`);
  } catch {
    return { tool };
  }
}

/** One line on a terminal, which is written over. */
function createProgress() {
  let shownAt: number | undefined;
  const draw = (text: string) => process.stderr.write(`\r\x1b[K${text}`);
  return {
    show(text: string): void {
      if (!process.stderr.isTTY || Date.now() - (shownAt ?? 0) < PROGRESS_INTERVAL_MS) return;
      shownAt = Date.now();
      draw(text);
    },
    clear(): void {
      if (shownAt !== undefined) draw("");
    },
  };
}
