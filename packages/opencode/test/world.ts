// A world in which the real OpenCode talks to the scripted model, and to nothing else.
import { hostProgram } from "../../host-kit/test/fetched.mjs";
import { collectTurn, createWorld, DUMMY_KEY } from "../../host-kit/test/world.js";
import { openCode } from "../src/index.js";

export const OPENCODE = hostProgram("opencode");
export const MODEL = "mock/scripted";
export const USERS_CONFIG = "~/.config/opencode/opencode.json";

/** These plugins look for local models and online services. */
const OFFLINE = ["-opencode.provider.*", "opencode.provider.dynamic", "-opencode.websearch.*"];

export const call = (tool, input) => ({ tool, input });
export const shell = (command, more) => call("shell", { command, ...more });

/** Writes the user's config file. */
export function configure(world, { plugins = [], ...more } = {}) {
  const mock = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${world.api.url}/v1`, apiKey: "{env:MOCK_API_KEY}" },
    models: { scripted: { id: MODEL }, other: {}, "gpt-5": {} },
  };
  const config = { model: MODEL, provider: { mock }, plugins: [...OFFLINE, ...plugins], ...more };
  world.write(USERS_CONFIG, JSON.stringify(config));
}

/** `run` answers one prompt. */
export async function connect(script, files = {}) {
  const world = await createWorld(script, files);
  Object.assign(world.env, { OPENCODE_DISABLE_MODELS_FETCH: "1", MOCK_API_KEY: DUMMY_KEY });
  configure(world);
  const adapter = openCode({ executable: OPENCODE });
  const run = (frontmatter, turn = {}, launch = {}) =>
    collectTurn(adapter, world.launch(frontmatter, launch), turn);
  const told = () => world.api.results().map(({ text }) => text);
  const sent = () => world.api.requests.map(({ raw }) => raw).join("\n");
  return { world, adapter, configure: (more) => configure(world, more), run, told, sent };
}
