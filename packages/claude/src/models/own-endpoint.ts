import { join } from "node:path";
import type { Launch } from "@personakit/core";
import { readSettings } from "../code/project-settings.js";
import { configFolder } from "../folders.js";

const ENDPOINT =
  /^(?:ANTHROPIC_(?:\w+_)?BASE_URL|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|GATEWAY))$/;

/** Whether Claude Code is pointed at a gateway or a cloud, where models have names of the user's. */
export function hasOwnEndpoint(env: Launch["env"]): boolean {
  const settings = readSettings(join(configFolder(env), "settings.json"));
  return Object.entries({ ...env, ...(settings?.env as object) }).some(
    ([name, value]) =>
      ENDPOINT.test(name) &&
      !/^(?:0|false|https:\/\/api\.anthropic\.com\/?)?$/.test(String(value ?? "")),
  );
}
