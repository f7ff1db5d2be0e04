import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Launch } from "@personakit/core";
import * as v from "valibot";
import { configFolder } from "../folders.js";

const texts = v.optional(v.array(v.string()), []);

const Settings = v.object({
  permissions: v.optional(v.object({ allow: texts }), {}),
  sandbox: v.optional(
    v.object({
      excludedCommands: texts,
      filesystem: v.optional(v.object({ allowRead: texts }), {}),
      network: v.optional(
        v.object({
          allowedDomains: texts,
          allow: v.optional(v.array(v.unknown()), []),
          httpProxyPort: v.optional(v.number()),
          socksProxyPort: v.optional(v.number()),
        }),
        {},
      ),
    }),
    {},
  ),
});

/** What the user's own settings open. Claude Code joins their lists with ours. */
export interface Openings {
  /** Host patterns that they allow, which a deny can close again. */
  readonly hosts: string[];
  /** A setting that would lift a limit, and that no setting of ours can undo. */
  readonly gap: string | undefined;
}

/** Reads the user's Claude Code settings. `hidden` are the paths that must stay unreadable. */
export function readOpenings(env: Launch["env"], hidden: string[], limitsHosts: boolean): Openings {
  const home = env.HOME || homedir();
  const folder = configFolder(env);
  const file = join(folder, "settings.json");
  let settings: v.InferOutput<typeof Settings>;
  try {
    const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)).trim() : "";
    settings = v.parse(Settings, JSON.parse(text || "{}"));
  } catch {
    return { hosts: [], gap: `${file} is not valid, and may loosen the sandbox. Repair it` };
  }
  const { excludedCommands, filesystem, network } = settings.sandbox;
  const overlaps = (entry: string): boolean => {
    const start = resolve(folder, entry.replace(/^~(?=\/|$)/, home).replace(/[^/]*[*?[].*/, ""));
    const within = (path: string, above: string) => `${path}/`.startsWith(join(above, "/"));
    return hidden.some((path) => within(path, start) || within(start, path));
  };
  const [key] =
    Object.entries({
      excludedCommands: excludedCommands.length > 0,
      "filesystem.allowRead": filesystem.allowRead.some(overlaps),
      "network.allow": limitsHosts && network.allow.length > 0,
      "network.httpProxyPort": limitsHosts && network.httpProxyPort !== undefined,
      "network.socksProxyPort": limitsHosts && network.socksProxyPort !== undefined,
    }).find(([, opens]) => opens) ?? [];
  const fetched = settings.permissions.allow.flatMap(
    (rule) => /^WebFetch\(domain:(.+)\)$/.exec(rule)?.[1] ?? [],
  );
  return {
    hosts: [...network.allowedDomains, ...fetched].map((host) => host.toLowerCase()),
    gap: key && `sandbox.${key} in ${file} would loosen the sandbox. Remove it`,
  };
}
