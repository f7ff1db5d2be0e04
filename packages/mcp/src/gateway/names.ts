import { createHash } from "node:crypto";

/** Models' APIs take 64 characters, and a host adds `mcp__ENTRY__`. This leaves 13 for ENTRY. */
const MAX_NAME = 44;
const MAX_LABEL = 20;
const HASH_LENGTH = 8;

/** What a server's names start with, when the gateway has several servers. */
export function prefixOf(server: string): string {
  return `${fit(server, MAX_LABEL, "-")}__`;
}

/** The name that clients see. It depends on nothing but its two arguments, so it is stable. */
export function exposedName(prefix: string, name: string): string {
  return prefix + fit(name, MAX_NAME - prefix.length, "_");
}

function fit(name: string, room: number, joint: string): string {
  if (name.length <= room && /^[\w-]+$/.test(name)) return name;
  const hash = createHash("sha256").update(name).digest("hex").slice(0, HASH_LENGTH);
  return name.slice(0, room - HASH_LENGTH - 1).replace(/[^\w-]/g, "-") + joint + hash;
}
