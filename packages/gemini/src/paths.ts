import { join, relative, resolve } from "node:path";
import { isWithin, realPath } from "@personakit/core/internal";
import type { Fields, HostSession } from "@personakit/host-kit";
import { HOME } from "./folders.js";
import { TOOLS } from "./tools.js";

const FILE_TOOLS = new Set(["read_file", "write_file", "replace"]);

/** A call's input, with its path as the one absolute path that we and Gemini CLI both read alike. */
export function withFullPath(session: HostSession, tool: string, input: Fields): Fields {
  const takesFolder = Object.values(TOOLS[tool]?.args ?? {}).includes("dir_path");
  const key = FILE_TOOLS.has(tool) ? "file_path" : takesFolder && "dir_path";
  if (!key) return input;
  const path = asDecoded(resolve(session.launch.cwd, String(input[key] ?? "").replace(/\0/g, "")));
  // The host names a skill's files by our links to them.
  return { ...input, [key]: isWithin(session.folder.path, path) ? realPath(path) : path };
}

/** Whether a call reads or searches an allowed call's long result, which the host has put in a file. */
export function readsSavedResult(session: HostSession, tool: string, input: Fields): boolean {
  const path = tool === "read_file" ? input.file_path : tool === "grep_search" && input.dir_path;
  if (typeof path !== "string" || !session.offers(tool)) return false;
  const home = realPath(join(session.folder.path, HOME));
  return /^\.gemini\/tmp\/[^/]+\/tool-outputs\//.test(relative(home, realPath(path)));
}

/** Gemini CLI decodes `%2E`, also in the target of a link, and more than once. */
function asDecoded(path: string): string {
  for (const form of [path, realPath(path)]) {
    const decoded = decode(form);
    if (decoded !== form) return asDecoded(resolve(decoded.replace(/\0/g, "")));
  }
  return path;
}

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
