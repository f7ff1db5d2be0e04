// The shared world, with the real Copilot on the scripted model as the user's own provider.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pinned } from "../../host-kit/test/fetched.mjs";
import { collectTurn, createWorld, DUMMY_KEY } from "../../host-kit/test/world.js";
import { copilot } from "../src/index.js";

/** The program itself. npm's launcher for it needs a real `node` on PATH. */
export const COPILOT = join(
  pinned("copilot"),
  `@github/copilot-${process.platform}-${process.arch}/copilot`,
);

export async function copilotWorld(script = [], files = {}) {
  const world = await createWorld(script, files);
  Object.assign(world.env, {
    COPILOT_OFFLINE: "true",
    COPILOT_PROVIDER_BASE_URL: `${world.api.url}/v1`,
    COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    COPILOT_MODEL: "default-model",
    // Copilot would unpack 235 MB into each new home.
    COPILOT_PKG_CACHE_HOME: join(pinned("copilot"), ".cache"),
  });
  const adapter = copilot({ executable: COPILOT });
  const run = (frontmatter, turn = {}, options = {}) =>
    collectTurn(adapter, world.launch(frontmatter, options), turn);
  const results = () => world.api.results().map(({ text }) => text);
  return { ...world, adapter, run, results };
}

/** An adapter whose Copilot is behind `faulty-relay.mjs`. */
export function faultyCopilot(world) {
  const relay = fileURLToPath(new URL("faulty-relay.mjs", import.meta.url));
  const [executable, fault] = [join(world.bin, "faulty"), join(world.base, "fault")];
  const words = [process.execPath, relay, fault, COPILOT].map((word) => `'${word}'`);
  world.write(executable, `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, 0o755);
  world.write(fault, "");
  return { adapter: copilot({ executable }), setFault: (name) => world.write(fault, name) };
}

export const bash = (command, more = {}) => ({
  tool: "bash",
  input: { command, description: "Runs", ...more },
});

/** Adds the arguments that Copilot insists on, and no rule is about. */
export const completed = (call) =>
  call.tool === "bash" ? bash(call.input.command, call.input) : call;
