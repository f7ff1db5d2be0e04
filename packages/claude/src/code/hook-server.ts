import { openRelay, type Relay } from "@personakit/host-kit/internal";
import type { Fields } from "./wire.js";

/** Hooks that this process answers. */
export interface HookServer extends Pick<Relay, "env" | "close"> {
  /** The `hooks` setting that leads here. */
  readonly hooks: Readonly<Record<string, readonly unknown[]>>;
}

/** Serves the hooks of an interactive Claude Code. Any failure blocks the call or the prompt. */
export async function serveHooks(
  bash: string,
  answer: (input: Fields) => unknown,
  moreEvents: readonly string[] = [],
): Promise<HookServer> {
  const relay = await openRelay("PERSONAKIT_HOOK_KEY", async (input) =>
    JSON.stringify(await answer(input)),
  );
  const command = `${relay.command(bash, `printf '%s\\n' "$answer"`)} || exit 2`;
  const all = [{ hooks: [{ type: "command", command, onFailure: "block" }] }];
  const events = ["PreToolUse", "UserPromptSubmit", ...moreEvents];
  return { ...relay, hooks: Object.fromEntries(events.map((event) => [event, all])) };
}
