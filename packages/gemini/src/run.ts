import { readFileSync } from "node:fs";
import { PersonaError } from "@personakit/core";
import type { Fields, HostSession, HostTurn } from "@personakit/host-kit";
import { HOOK_FAILED, logRefusal } from "./hooks.js";
import { withFullPath } from "./paths.js";
import { hideSyntax } from "./plain-text.js";
import { prepare } from "./prepare.js";
import { requireHook } from "./settings.js";

const NO_HOOK =
  "Gemini CLI did not run the persona's hook, so it was stopped. Look for `hooksConfig` in its user and system settings.";

const NOT_LOGGED_IN = 41;

/** Answers one prompt with a headless Gemini CLI. */
export async function run(session: HostSession, turn: HostTurn): Promise<void> {
  const { args, place, hooks } = await prepare(session, false);
  if (typeof turn.history === "string")
    args.push(`--session-file=${session.folder.write("history.jsonl", turn.history)}`);
  const env = { ...place.env, GEMINI_CLI_NO_RELAUNCH: "true" };
  const host = session.start([...args, "--output-format=stream-json"], { ...place, env });
  host.stdin.end(hideSyntax(turn.prompt));
  const warn = (code: string, message: string): void =>
    turn.warn({ severity: "warning", code, message });

  const calls = new Map<unknown, Fields>();
  let failure: unknown;
  for await (const event of host.events) {
    const error = (event.error as Fields | undefined)?.message;
    if (!hooks.isLive && !error) throw PersonaError.of("hook-missing", NO_HOOK);
    if (event.type === "message" && event.role === "assistant") turn.reply.add(`${event.content}`);
    else if (event.type === "tool_use") calls.set(event.tool_id, event);
    else if (event.type === "tool_result") {
      turn.reply.next();
      const call = calls.get(event.tool_id);
      if (call && /^Path not in workspace/.test(`${error}`)) logOutside(session, call);
      if (/^Tool execution denied by policy/.test(`${error}`))
        warn("host-refused", `Gemini CLI refused a call that the persona allows. ${error}`);
    } else if (event.type === "error") {
      if (event.severity === "error" || `${event.message}`.includes(HOOK_FAILED))
        failure = event.message;
      else warn("gemini", `${event.message}`);
    } else if (event.type === "result" && error) failure = error;
  }
  if (failure) throw PersonaError.of("host-failed", `Gemini CLI failed. ${failure}`);
  await host.succeeded().catch(explainLogin);
  if (!hooks.isLive) throw PersonaError.of("hook-missing", NO_HOOK);
  if (hooks.stopped) throw PersonaError.of(hooks.stopped.code, hooks.stopped.message);
  if (turn.keepHistory && hooks.transcript)
    turn.history = hooks.tickets.undo(readFileSync(hooks.transcript, "utf8"));
}

/** The host's own advice is a `.env`, and the project's is not read, since it can start programs. */
function explainLogin(error: Error): never {
  if (!error.message.includes(`(status ${NOT_LOGGED_IN})`)) throw error;
  const message = `${error.message}\nThe project's .env is not read. Log in with \`gemini\`, or set the key in your shell or in ~/.gemini/.env.`;
  throw PersonaError.of("gemini-login", message);
}

/** The host refuses some paths before it runs a hook. The log should have those calls too. */
function logOutside(session: HostSession, { tool_name, parameters }: Fields): void {
  const tool = String(tool_name);
  const input = withFullPath(session, tool, parameters as Fields);
  const reason =
    "Gemini CLI's own tools reach only the project, and not its .git, .env or node_modules.";
  logRefusal(session, { tool, input }, reason);
}

/** Opens Gemini CLI's own interface. */
export async function open(session: HostSession): Promise<number> {
  await requireHook(session);
  const { args, place } = await prepare(session, true);
  return session.openTerminal(args, place);
}
