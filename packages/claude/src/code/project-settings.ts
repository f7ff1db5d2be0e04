import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Launch, PersonaError } from "@personakit/core";
import * as v from "valibot";
import { projectFolders } from "../folders.js";
import { anchorRule, readSettingsText } from "../settings.js";

const rules = v.optional(v.array(v.string()), []);
const SETTINGS = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ permissions: v.optional(v.object({ deny: rules, ask: rules }), {}) }),
);

/** The part of a project's Claude Code settings that can only narrow a run. */
export interface ProjectRules {
  readonly deny: string[];
  readonly ask: string[];
}

/**
 * A project's settings can run commands and redirect the login, so Claude Code never loads them.
 * Their deny and ask rules are carried over, because a persona only narrows a host.
 */
export function readProjectRules(launch: Launch): ProjectRules {
  const found: ProjectRules = { deny: [], ask: [] };
  for (const folder of projectFolders(launch).filter((each) => each !== launch.env.HOME)) {
    for (const name of ["settings.json", "settings.local.json"]) {
      const file = join(folder, ".claude", name);
      const settings = readSettings(file);
      if (!settings) continue;
      const { permissions } = settings;
      const anchor = (rule: string): string => anchorRule(rule, folder);
      found.deny.push(...permissions.deny.map(anchor));
      found.ask.push(...permissions.ask.map(anchor));
    }
  }
  return found;
}

/** Reads one of Claude Code's settings files, if it is there. */
export function readSettings(file: string): v.InferOutput<typeof SETTINGS> | undefined {
  if (!existsSync(file)) return undefined;
  const result = v.safeParse(SETTINGS, readSettingsText(file).trim() || "{}");
  if (result.success) return result.output;
  const message = `${result.issues[0].message}. Its deny rules would be lost, so fix or remove the file.`;
  throw PersonaError.of("bad-claude-settings", message, { file });
}
