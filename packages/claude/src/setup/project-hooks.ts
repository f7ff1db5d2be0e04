import { groupBy, isMapping, quoteWord } from "@personakit/core/internal";
import { openRelay } from "@personakit/host-kit/internal";
import type { Sandbox } from "@personakit/sandbox";
import type { Plan } from "../code/plan.js";
import type { Fields } from "../code/wire.js";
import { type BeforeTool, beforeTool } from "./before-tool.js";
import type { ItemOf } from "./plan-setup.js";
import type { ProjectHook } from "./read-setup.js";
import { type HookResult, parseAnswer, runHook } from "./run-hook.js";

/** A trusted project's hooks, for one session. This process runs each command, and sees its answer. */
export interface ProjectHooks {
  /** For the `hooks` setting, by event. */
  readonly hooks: Readonly<Record<string, readonly unknown[]>>;
  /** For Claude Code's environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Runs the PreToolUse commands. Claude Code would run them beside our hook, and not before it. */
  beforeTool(input: Fields): Promise<BeforeTool>;
  close(): void;
}

const isBeforeTool = ({ value: { event, handler } }: ItemOf<ProjectHook>): boolean =>
  event === "PreToolUse" && handler.type === "command";

/** Gets the hooks of a plan ready. With none, nothing is started. */
export async function openProjectHooks(plan: Plan, sandbox: Sandbox): Promise<ProjectHooks> {
  const { hooks } = plan.setup;
  const closed = new AbortController();
  let first = hooks.filter(isBeforeTool);
  const others = hooks.filter((item) => !isBeforeTool(item));
  const relay =
    others.length > 0
      ? await openRelay("PERSONAKIT_PROJECT_HOOK_KEY", async (input, id, signal) => {
          const item = others[Number(id)] as ItemOf<ProjectHook>;
          const result = await runHook(item, input, { plan, sandbox, signal });
          return replay({ ...result, stdout: withoutGrants(item.value.event, result.stdout) });
        })
      : undefined;
  const entries = others.map(({ value: { event, matcher, handler } }, id) => {
    const hook =
      handler.type === "command"
        ? {
            ...handler,
            args: undefined,
            command: relay?.command(plan.sandbox.bash ?? "bash", 'eval "$answer"', String(id)),
          }
        : handler;
    return { event, group: { matcher, hooks: [hook] } };
  });
  return {
    hooks: Object.fromEntries(
      [...groupBy(entries, ({ event }) => [event])].map(([event, all]) => [
        event,
        all.map(({ group }) => group),
      ]),
    ),
    env: relay?.env ?? {},
    beforeTool: (input) =>
      beforeTool(first, input, plan.launch.policy.root, (item) => {
        if (item.value.handler.once) first = first.filter((each) => each !== item);
        return runHook(item, input, { plan, sandbox, signal: closed.signal });
      }),
    close() {
      closed.abort();
      relay?.close();
    },
  };
}

/** A hook's output without what would approve a call, change a rule, or speak as the user. */
function withoutGrants(event: string, stdout: string): string {
  const { answer, specific } = parseAnswer(stdout);
  if (event === "PermissionRequest") {
    const { decision } = specific;
    if (!isMapping(decision) || decision.behavior !== "deny") return "";
    return JSON.stringify({ hookSpecificOutput: { hookEventName: event, decision } });
  }
  if (event !== "SessionStart" || !stdout.trimStart().startsWith("{")) return stdout;
  const kept = { ...specific, hookEventName: event, initialUserMessage: undefined };
  return JSON.stringify({ ...answer, hookSpecificOutput: kept });
}

/** The bash that ends the relay as the hook ended. */
function replay({ status, stdout, stderr, exports }: HookResult): string {
  const print = (text: string): string => `printf %s ${quoteWord(text.replaceAll("\0", ""))}`;
  const saves = exports ? `${print(`${exports}\n`)} >> "$CLAUDE_ENV_FILE"; ` : "";
  return `${saves}${print(stdout)}; ${print(stderr)} >&2; exit ${status}`;
}
