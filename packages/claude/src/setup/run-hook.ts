import { delimiter, join } from "node:path";
import { isMapping, splitPath } from "@personakit/core/internal";
import type { RunResult, Sandbox } from "@personakit/sandbox";
import type { Plan } from "../code/plan.js";
import type { Fields } from "../code/wire.js";
import type { ItemOf } from "./plan-setup.js";
import { lineOf, type ProjectHook } from "./read-setup.js";
import { changedScript, inspect } from "./scripts.js";
import { maySet, PROJECT_VARIABLE } from "./variables.js";

/** How a hook ended. */
export interface HookResult extends Omit<RunResult, "blocks"> {
  /** The lines that a SessionStart hook has for later commands. */
  readonly exports?: string;
}

const DEFAULT_SECONDS = 600;
/** The hook's own file of variables is printed after a NUL, since it lies in the sandbox. */
const withEnvFile = (line: string): string => `export CLAUDE_ENV_FILE=$(mktemp)
(${line}
)
status=$?; printf '\\0'; cat "$CLAUDE_ENV_FILE"; rm -f "$CLAUDE_ENV_FILE"; exit $status`;

/**
 * Runs one command hook of a trusted project. One that may run code which the user has not seen
 * goes in the sandbox, because the persona may have written that code.
 */
export async function runHook(
  item: ItemOf<ProjectHook>,
  input: Fields,
  { plan, sandbox, signal }: { plan: Plan; sandbox: Sandbox; signal: AbortSignal },
): Promise<HookResult> {
  const { event, handler } = item.value;
  const { root } = plan.launch.policy;
  const notRun = (cause: string): HookResult => ({
    // A guard that cannot run must not let its call through.
    status: event === "PreToolUse" ? 2 : 1,
    stdout: "",
    stderr: `The project's hook was not run, because ${cause}. The user can run "persona trust" and start again.`,
  });
  if (handler.type !== "command") return notRun("it is no command");
  const changed = changedScript(item, root);
  if (changed) return notRun(`${changed} has changed`);
  const line = lineOf(handler);
  const { confines, runsCode } = plan.setup;
  const outside = !confines || inspect(line, root, item.folder).isPlain;
  if (!outside && !runsCode && !plan.sandbox.isolated)
    return notRun("one of its files has become a link");

  const { own, cloned } = splitPath({ root, env: plan.launch.env });
  const PATH = [...own, ...(confines && outside ? [] : cloned)].join(delimiter);
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, Math.min((handler.timeout ?? DEFAULT_SECONDS) * 1000, 2 ** 30));
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  try {
    const isStart = event === "SessionStart";
    const result = await sandbox.run(isStart ? withEnvFile(line) : line, {
      cwd: join(root, item.folder),
      env: { ...plan.launch.env, ...plan.setup.commandEnv, PATH, [PROJECT_VARIABLE]: root },
      input: `${JSON.stringify(input)}\n`,
      outside,
      unapproved: true,
      signal: stop.signal,
    });
    if (!isStart) return result;
    const [stdout = "", file = ""] = result.stdout.split("\0");
    const isKept = (each: string) => maySet(/^export (\w+)=/.exec(each)?.[1] ?? "");
    return { ...result, stdout, exports: file.split("\n").filter(isKept).join("\n") };
  } catch (error) {
    return notRun((error as Error).message);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/** A hook's JSON answer, and the part of it that is about its event. Both are empty for plain text. */
export function parseAnswer(stdout: string): { answer: Fields; specific: Fields } {
  let answer: unknown;
  try {
    answer = JSON.parse(stdout);
  } catch {}
  const fields = (value: unknown): Fields => (isMapping(value) ? value : {});
  return { answer: fields(answer), specific: fields(fields(answer).hookSpecificOutput) };
}
