import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createBareWorld, DUMMY_KEY } from "../../host-kit/test/world.js";
import { type Script, type Step, startMessagesApi } from "./messages-api.js";

const wrapper = createRequire(import.meta.url).resolve("@anthropic-ai/claude-code/package.json");

/** The Claude Code that this project installed, never one that is already on the machine. */
export const CLAUDE = join(
  dirname(
    createRequire(wrapper).resolve(
      `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`,
    ),
  ),
  "claude",
);

/**
 * A temporary project, home and scripted API, with an environment built from nothing. All of it
 * goes when the current test ends. `files` are relative to the project; `~/x` is in the home.
 */
export async function createWorld(
  script: Script | Step[] = [],
  files: Record<string, string> = {},
) {
  const world = createBareWorld(files);
  const api = await startMessagesApi(script);
  Object.assign(world.env, {
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
  return { ...world, api };
}
