import { LIMITS, nodeFileSystem } from "@personakit/core";
import { cleanText, readText } from "@personakit/core/internal";
import * as v from "valibot";

/** The text of one of Claude Code's settings files, without a BOM or carriage returns. */
export function readSettingsText(file: string): string {
  const { text } = readText(nodeFileSystem, file, LIMITS.manifestBytes, { file });
  return cleanText(text, LIMITS.manifestBytes, file);
}

/** Makes a path rule's `/x` absolute, since it starts at the folder that its settings belong to. */
export function anchorRule(rule: string, folder: string): string {
  return rule.replace(/^(Read|Edit|Write)\(\/(?!\/)/, (_all, tool) => `${tool}(/${folder}/`);
}

const texts = v.optional(v.array(v.string()), []);

/** The keys of the `sandbox` setting that a persona has words for. */
export const SANDBOX_SETTINGS = v.optional(
  v.object({
    enabled: v.optional(v.boolean()),
    filesystem: v.optional(v.object({ denyRead: texts, denyWrite: texts, allowWrite: texts }), {}),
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

/** A `sandbox` setting in a persona's words. Its relative paths start at `folder`. */
export function sandboxLimits(
  { filesystem, network }: v.InferOutput<typeof SANDBOX_SETTINGS>,
  folder: string,
): { deny: string[]; hosts: string[]; writable: string[] } {
  const anchor = (path: string): string =>
    /^[/~]/.test(path) ? path : `${folder}/${path}`.replace(/\/\.(?=\/|$)/g, "");
  return {
    deny: [
      ...filesystem.denyRead.map((path) => `Read(${anchor(path)})`),
      ...filesystem.denyWrite.map((path) => `Write(${anchor(path)})`),
      ...network.deniedDomains.map((host) => `WebFetch(domain:${host.replace(/:\d+$/, "")})`),
    ],
    hosts: network.allowedDomains.map((host) => host.replace(/(?<!localhost):\d+$/, "")),
    writable: filesystem.allowWrite.map(anchor),
  };
}
