import { type Diagnostic, PersonaError } from "@personakit/core";
import { quoteWord } from "@personakit/core/internal";
import type { AppServer } from "./app-server.js";
import type { Settings } from "./settings.js";

/** A hook as Codex lists it. */
export interface ListedHook {
  readonly key: string;
  readonly eventName: string;
  readonly source: string;
  readonly sourcePath: string;
  readonly enabled: boolean;
  readonly currentHash: string;
  readonly trustStatus: string;
}

/** An `ask` waits for a person. */
const TIMEOUT_SECONDS = 7 * 24 * 3600;
const EVENTS = {
  PreToolUse: { onFailure: "block" },
  UserPromptSubmit: { onFailure: "block" },
  // Zero keeps Codex from cutting the instructions short.
  SubagentStart: { additionalContextLimit: 0 },
};

/** Whether a hook, or a run of one, comes from our flags. */
export const isOurs = ({ source }: { readonly source?: unknown }): boolean =>
  source === "sessionFlags";
const runs = (hook: ListedHook): boolean => hook.enabled && hook.trustStatus === "trusted";
/** Codex takes only one hook's rewrite, so another's could take a command out of the sandbox. */
const competes = (hook: ListedHook): boolean =>
  !isOurs(hook) && runs(hook) && hook.eventName === "preToolUse";

/** Makes `program` the hook for each prompt, call and subagent. If it fails, no prompt or call goes on. */
export function hookSettings(program: string): Settings {
  const command = quoteWord(program);
  const hook = { type: "command", command, timeout: TIMEOUT_SECONDS };
  return Object.fromEntries(
    Object.entries(EVENTS).map(([event, more]) => [
      `hooks.${event}`,
      [{ hooks: [{ ...hook, ...more }] }],
    ]),
  );
}

/** The hooks that Codex has for a folder. */
export async function listHooks(server: AppServer, cwd: string): Promise<ListedHook[]> {
  const listed = await server.call<{ data: { hooks: ListedHook[] }[] }>("hooks/list", {
    cwds: [cwd],
  });
  return listed.data.flatMap(({ hooks }) => hooks);
}

/** Trusts our hooks for one launch, as Codex silently skips a hook whose hash it was not given. */
export function trustOurs(hooks: readonly ListedHook[]): Settings {
  const ours = hooks
    .filter(isOurs)
    .map(({ key, currentHash }) => [key, { enabled: true, trusted_hash: currentHash }]);
  const others = hooks.filter(competes).map(({ key }) => [key, { enabled: false }]);
  return { "hooks.state": Object.fromEntries([...ours, ...others]) };
}

/** Tells the user of each file whose hooks `trustOurs` leaves out. */
export function leftOutHooks(hooks: readonly ListedHook[]): Diagnostic[] {
  const message =
    "Its PreToolUse hooks do not run under a persona, as they could replace a call that was checked.";
  return [...new Set(hooks.filter(competes).map(({ sourcePath }) => sourcePath))].map((file) => ({
    severity: "warning",
    code: "hook-left-out",
    message,
    file,
  }));
}

/** Throws unless Codex will ask our hooks. */
export function requireOurs(hooks: readonly ListedHook[]): void {
  if (
    hooks.filter(isOurs).filter(runs).length !== Object.keys(EVENTS).length ||
    hooks.some(competes)
  )
    throw hookNotLoaded();
}

/** The error for a Codex that would run calls unchecked. */
export function hookNotLoaded(): PersonaError {
  const message =
    "Codex did not load the persona's hook, so it was stopped. Check whether your organization's requirements.toml turns hooks off, or allows only managed ones.";
  return PersonaError.of("hook-not-loaded", message);
}

/** The error for a hook that ran, and did not reach this process. */
export function hookUnanswered(): PersonaError {
  const message =
    "Codex's hook could not reach the persona, so the call was refused and the run was stopped. Check that programs may connect to 127.0.0.1.";
  return PersonaError.of("hook-unanswered", message);
}
