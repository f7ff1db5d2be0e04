// Ways to break a host's hook, for a conformance driver with `usesHook: true`:
//   const options = { executable: hostProgram("codex") };
//   return {
//     adapter: codex(options),
//     cutHook: () => cutRelays(world),
//     dropHook: () => void (options.executable = wrapProgram(world, options.executable, "…")),
//   };
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Until the test ends, this process hangs up on every new connection but those to the model. */
export function cutRelays({ api }) {
  const hangUp = ({ socket }) => {
    if (String(socket.localPort) !== new URL(api.url).port) socket.destroy();
  };
  subscribe("net.server.socket", hangUp);
  onTestFinished(() => void unsubscribe("net.server.socket", hangUp));
}

/**
 * A program that runs `lines` of bash, and then `program`. They may change the environment, the
 * arguments (with `set --`), or the files in the launch's folder, which is `$PERSONAKIT_RUN`.
 */
export function wrapProgram(world, program, lines) {
  const path = join(world.base, "wrapped-host");
  world.write(path, `#!/bin/bash\n${lines}\nexec '${program}' "$@"\n`, 0o755);
  return path;
}
