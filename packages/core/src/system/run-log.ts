import { chmodSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "../diagnostics.js";
import { createBlanker } from "../log/blank-secrets.js";
import { createDescriber, loggedRules } from "../log/describe-entry.js";
import type { RunInfo } from "../log/record.js";
import type { Persona } from "../persona/persona.js";
import type { CallLog, LogEntry } from "../policy/types.js";
import { resolveRoot } from "../project-root.js";
import { readDotenvFiles } from "./dotenv.js";
import { realPath } from "./local-paths.js";
import { LogFile, type Span } from "./log-file.js";
import { dropOldRuns, infoFileOf, LOG_LIMITS, type LogLimits, logFolder } from "./log-folder.js";
import type { FindLogOptions } from "./read-log.js";

/** Options of `openLog`. The values of secret variables, in `env` and the root's `.env` files, are blanked. */
export interface OpenLogOptions extends FindLogOptions {
  /** Hears once that the log cannot be written, and once that it drops records. */
  readonly onWarning?: ((warning: Diagnostic) => void) | undefined;
  readonly limits?: Partial<LogLimits> | undefined;
}

/** The log of one run. It never throws, so that the work goes on without it. */
export interface RunLog {
  /** Its name, as `persona log` takes it. */
  readonly run: string;
  readonly path: string;
  /** Whether its file has been made. */
  readonly exists: boolean;
  /** Makes its file. `forPersona` does so too, so a launch that is refused early leaves none. */
  start(): void;
  /** The `log` option of `createPolicy`, for a persona on a host. */
  forPersona(persona: Persona, host: string): CallLog;
  /** Also blanks the values of secret-looking variables and headers in these settings, such as a server's. */
  blankSecretsOf(settings: unknown): void;
  /** Later calls are not logged. A process that ends need not call it. */
  close(): void;
}

/** How often a busy run looks whether its file is still there. */
const CHECK_MS = 1000;

/** Opens a new log in the user's state folder. */
export function openLog(options: OpenLogOptions = {}): RunLog {
  const { env = process.env } = options;
  const limits = { ...LOG_LIMITS, ...options.limits };
  const folder = logFolder(env);
  const run = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, "0");
  const path = join(folder, `${run}.jsonl`);
  const root = realPath(resolveRoot(options));
  const started = new Date().toISOString();
  const blank = createBlanker(env);
  blank.learn(readDotenvFiles(root));
  const personas = new Map<string, RunInfo["personas"][number]>();
  const said = new Set<string>();
  let file: LogFile | undefined;
  let [isStarted, dropped, checked] = [false, 0, Date.now()];
  let clock = { now: 0, time: "" };

  function warn(code: string, message: string): void {
    if (!said.has(code)) options.onWarning?.({ severity: "warning", code, message });
    said.add(code);
  }

  function warnOf(error: unknown): void {
    const { code = String(error) } = error as NodeJS.ErrnoException;
    const message = `The log cannot be written (${code}), so the work goes on without it. Make ${folder} a folder that you can write, or set XDG_STATE_HOME to one.`;
    warn("log-unwritable", message);
  }

  function makeFolder(): void {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  }

  function saveInfo(): void {
    const info: RunInfo = { run, started, root, personas: [...personas.values()], dropped };
    const draft = `${infoFileOf(path)}.new`;
    writeFileSync(draft, `${JSON.stringify(info)}\n`, { mode: 0o600 });
    renameSync(draft, infoFileOf(path));
  }

  function start(): void {
    try {
      if (!isStarted) {
        isStarted = true;
        makeFolder();
        file = new LogFile(path);
        dropOldRuns(folder, run, limits);
      }
      if (file) saveInfo();
    } catch (error) {
      warnOf(error);
    }
  }

  /** Keeps the file in its folder, and both within their sizes. */
  function makeRoom(open: LogFile, length: number): void {
    const isFull = open.size + length > limits.runBytes;
    if (!isFull) {
      if (clock.now - checked < CHECK_MS) return;
      checked = clock.now;
      if (!open.isGone) return;
    }
    makeFolder();
    dropped += open.keepNewest(isFull ? limits.runBytes / 2 : open.size);
    saveInfo();
    dropOldRuns(folder, run, limits);
    if (isFull)
      warn(
        "log-full",
        `The log of run ${run} is full, so it drops its oldest records from now on.`,
      );
  }

  function forPersona(persona: Persona, host: string): CallLog {
    const { name } = persona;
    blank.learn(persona.sandbox?.env?.set);
    const known = personas.get(name)?.rules ?? [];
    const rules = [...known, ...loggedRules(persona, blank)].map(
      (rule) => [JSON.stringify(rule), rule] as const,
    );
    personas.set(name, { name, host, rules: [...new Map(rules).values()] });
    start();
    const describe = createDescriber(persona, blank);
    const shared = JSON.stringify({ run, persona: name, host }).slice(1, -1);

    function lineOf(time: string, entry: LogEntry): string {
      const call = JSON.stringify(describe(entry)).slice(1);
      // The answer to a question then fits in its place.
      const spare = entry.decision.verdict === "ask" ? "  " : "";
      return `{"version":1,"time":"${time}",${shared},${call}${spare}`;
    }

    function write(time: string, entry: LogEntry | undefined, old?: Span): Span | undefined {
      if (!file) return undefined;
      try {
        const line = entry && lineOf(time, entry);
        makeRoom(file, line?.length ?? 0);
        if (old) return file.replace(old, line);
        return line === undefined ? undefined : file.append(line);
      } catch (error) {
        warnOf(error);
        return old;
      }
    }

    return {
      add(entry) {
        const now = Date.now();
        if (now !== clock.now) clock = { now, time: new Date(now).toISOString() };
        const { time } = clock;
        let span = write(time, entry);
        return (next) => {
          span = write(time, next, span);
        };
      },
    };
  }

  return {
    run,
    path,
    get exists() {
      return file !== undefined;
    },
    start,
    forPersona,
    blankSecretsOf: blank.learn,
    close() {
      isStarted = true;
      file?.close();
      file = undefined;
    },
  };
}
