// The shared world, with the real Copilot on the scripted model as the user's own provider.
import { join } from "node:path";
import { pinned } from "../../host-kit/test/fetched.js";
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

export const bash = (command, more = {}) => ({
  tool: "bash",
  input: { command, description: "Runs", ...more },
});

/** Adds the arguments that Copilot insists on, and no rule is about. */
export const completed = (call) =>
  call.tool === "bash" ? bash(call.input.command, call.input) : call;
