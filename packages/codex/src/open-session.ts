import { PersonaError } from "@personakit/core";
import type { HostSession } from "@personakit/host-kit";
import { setUp } from "./set-up.js";
import { asFlags } from "./settings.js";
import { createCallCounter } from "./turn-limit.js";

/** Linux takes no longer argument. */
const MOST_BYTES = 128 * 1024;

/** Opens Codex's own interface. */
export async function openSession(session: HostSession): Promise<number> {
  const { persona } = session.launch.policy;
  const ready = await setUp(session, createCallCounter(persona), { isAttended: true });
  await ready.server.stop();
  for (const { file, message } of ready.warnings) process.stderr.write(`${file}: ${message}\n`);
  const flags = [
    ...ready.flags,
    // The interface would count in the user's config each tip that it shows.
    ...asFlags({ developer_instructions: ready.instructions, "tui.show_tooltips": false }),
  ];
  if (flags.some((flag) => Buffer.byteLength(flag) >= MOST_BYTES)) {
    const message = `Codex's interface takes at most 128 KB of added instructions. Shorten the prompt of ${persona.name}, or remove its prompt_mode.`;
    throw PersonaError.of("prompt-too-long", message, { file: persona.path });
  }
  // The shared background server would have neither our settings nor our hook.
  return session.openTerminal(["--no-daemon", ...flags], ready.place);
}
