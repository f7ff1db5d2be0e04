// The real Gemini CLI, with a scripted model.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { hostProgram } from "../../host-kit/test/fetched.mjs";
import { collectTurn, createWorld, DUMMY_KEY } from "../../host-kit/test/world.js";
import { geminiCli } from "../src/index.js";

export const program = hostProgram("gemini");
export const adapter = geminiCli({ executable: program });
export const MODEL = "scripted-model";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** A world whose user has logged in with a key. */
export async function geminiWorld(script, files = {}, settings = {}) {
  const world = await createWorld(script, files);
  setUserSettings(world, settings);
  Object.assign(world.env, { GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: world.api.url });
  return {
    ...world,
    turn: (frontmatter, turn = {}, options = {}) =>
      collectTurn(adapter, world.launch(frontmatter, { model: MODEL, ...options }), turn),
    told: () => world.api.results().map(({ text }) => text),
    sent: () => [...world.api.requests, ...world.api.sideRequests].map(({ raw }) => raw).join("\n"),
  };
}

export const call = (tool, input) => ({ tool, input });
export const shell = (command, more = {}) => call("run_shell_command", { command, ...more });
export const read = (file_path) => call("read_file", { file_path });
export const write = (file_path, content = "written\n") =>
  call("write_file", { file_path, content });

/** Puts a shell script in the place of the running launch's way to the policy. */
export function replaceRelay(world, body) {
  const launches = world.path("~/.local/state/personakit/launches");
  for (const launch of readdirSync(launches))
    for (const name of readdirSync(join(launches, launch)))
      if (name.startsWith("relay-"))
        world.write(join(launches, launch, name), `#!/bin/sh\n${body}\n`);
}

export const setUserSettings = (world, settings) =>
  world.write("~/.gemini/settings.json", JSON.stringify({ ...SETTINGS, ...settings }));

export const allowing = (tools, more = {}) =>
  `permissions: ${JSON.stringify({ allowed_tools: tools, ...more })}`;
