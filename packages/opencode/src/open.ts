import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import { realPath } from "@personakit/core/internal";
import type { HostSession } from "@personakit/host-kit";
import { startServer } from "./server.js";

/** Opens OpenCode's own interface, as a client of a server that the persona holds. */
export async function openInterface(session: HostSession): Promise<number> {
  const [plugin] = interfacePlugins(session.launch);
  if (plugin) {
    const message = `OpenCode's interface would run the project's plugin ${plugin} outside the persona's limits. Use persona chat or -p, which leave it out, or move it to ~/.config/opencode/plugins if you trust it.`;
    throw PersonaError.of("project-plugin", message);
  }
  const { url, env } = await startServer(session, true);
  return session.openTerminal(["--server", url], { env });
}

/** The interface loads the folders in `.opencode/plugins` itself, and has no switch for that. */
function interfacePlugins({ cwd, env }: Launch): string[] {
  const found: string[] = [];
  for (let at = realPath(cwd), last = ""; at !== last; [last, at] = [at, dirname(at)]) {
    const folder = join(at, ".opencode/plugins");
    const isUsers = env.HOME !== undefined && at === realPath(env.HOME);
    if (isUsers || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) continue;
    for (const entry of readdirSync(folder, { withFileTypes: true }))
      if (!entry.isFile()) found.push(join(folder, entry.name));
  }
  return found;
}
