import { join } from "node:path";
import { type Launch, type Persona, PersonaError, parsePersona } from "@personakit/core";
import * as v from "valibot";
import { readSettings } from "../code/project-settings.js";
import { configFolder } from "../folders.js";
import { anchorRule, SANDBOX_SETTINGS, sandboxLimits } from "../settings.js";

/**
 * What the user's own Claude Code sandbox would refuse, as a persona. What it would open is left out.
 *
 * @throws PersonaError when a limit there cannot be read.
 */
export function readUsersLimits(env: Launch["env"]): Persona | undefined {
  const folder = configFolder(env);
  const file = join(folder, "settings.json");
  const settings = readSettings(file);
  if (!settings?.sandbox) return undefined;
  try {
    const sandbox = v.parse(SANDBOX_SETTINGS, settings.sandbox);
    const { deny, hosts } = sandboxLimits(sandbox, folder);
    const fromRules = settings.permissions.deny
      .filter((rule) => sandbox.enabled && /^(?:Read|Edit|WebFetch)\(/.test(rule))
      .map((rule) => anchorRule(rule, folder));
    const keys = {
      permissions: { allowed_tools: ["*"], deny: [...deny, ...fromRules] },
      // Without `strictAllowlist`, Claude Code would ask about another host.
      sandbox: sandbox.network.strictAllowlist ? { allowed_domains: hosts } : undefined,
    };
    return parsePersona(`---\n${JSON.stringify(keys)}\n---\n`);
  } catch (error) {
    const cause =
      error instanceof PersonaError ? error.diagnostics[0]?.message : (error as Error).message;
    throw PersonaError.of(
      "bad-claude-settings",
      `A limit of the sandbox here would be lost. ${cause}`,
      { file },
    );
  }
}
