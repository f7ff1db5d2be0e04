import { join } from "node:path";
import { type Launch, type Persona, PersonaError, parsePersona } from "@personakit/core";
import * as v from "valibot";
import { readSettings } from "../code/project-settings.js";
import { configFolder } from "../folders.js";

const texts = v.optional(v.array(v.string()), []);
const SandboxSettings = v.optional(
  v.object({
    enabled: v.optional(v.boolean()),
    filesystem: v.optional(v.object({ denyRead: texts, denyWrite: texts }), {}),
    network: v.optional(
      v.object({
        allowedDomains: texts,
        deniedDomains: texts,
        strictAllowlist: v.optional(v.boolean()),
      }),
      {},
    ),
  }),
  {},
);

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
    const { enabled, filesystem, network } = v.parse(SandboxSettings, settings.sandbox);
    // As in Claude Code: a path there starts at the settings' folder, and so does a rule's `/`.
    const anchor = (path: string) => (/^[/~]/.test(path) ? path : join(folder, path));
    const fromRules = settings.permissions.deny
      .filter((rule) => enabled && /^(?:Read|Edit|WebFetch)\(/.test(rule))
      .map((rule) => rule.replace(/\(\/(?!\/)/, () => `(${folder}/`));
    const deny = [
      ...filesystem.denyRead.map((path) => `Read(${anchor(path)})`),
      ...filesystem.denyWrite.map((path) => `Write(${anchor(path)})`),
      ...network.deniedDomains.map((host) => `WebFetch(domain:${host.replace(/:\d+$/, "")})`),
      ...fromRules,
    ];
    // Without `strictAllowlist`, Claude Code would ask about another host.
    const hosts = network.strictAllowlist
      ? network.allowedDomains.map((host) => host.replace(/(?<!localhost):\d+$/, ""))
      : undefined;
    const keys = {
      permissions: { allowed_tools: ["*"], deny },
      sandbox: hosts && { allowed_domains: hosts },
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
