import { resolve } from "node:path";
import { PersonaError, type Place } from "../diagnostics.js";
import { type FileSystem, resolveLinks } from "../file-system.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });
const NOT_UTF8 = "The file is not UTF-8 text (it may be UTF-16 or Latin-1). Save it as UTF-8.";

/** `resolve`, skipped for a path that needs none: a listing would spend milliseconds on it. */
export const absolute = (path: string) =>
  /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/.test(path) ? path : resolve(path);

/** Reads a text file of at most `maxBytes`. `files` has its path and, for a link, its target. */
export function readText(
  fs: FileSystem,
  path: string,
  maxBytes: number,
  place: Place,
): { text: string; files: string[] } {
  let real = absolute(path);
  const files = [real];
  let bytes: Uint8Array;
  try {
    let entry = fs.stat(real);
    if (entry?.kind === "link") {
      real = resolveLinks(fs, real);
      entry = fs.stat(real);
      files.push(real);
    }
    if (entry?.kind !== "file") {
      const problem = entry ? "is not a regular file" : "does not exist";
      throw PersonaError.of("file-not-found", `${path} ${problem}. Check the path.`, place);
    }
    checkSize(entry.size, maxBytes, { file: path });
    bytes = fs.readFile(real);
  } catch (error) {
    throw unreadable(error, path, place);
  }
  try {
    return { text: utf8.decode(bytes), files };
  } catch {
    throw PersonaError.of("bad-encoding", NOT_UTF8, { file: path, line: 1 });
  }
}

/** Turns a failure of the file system into a PersonaError. */
export function unreadable(error: unknown, path: string, place: Place): PersonaError {
  if (error instanceof PersonaError) return error;
  const reason = error instanceof Error ? error.message : String(error);
  return PersonaError.of("unreadable-file", `Cannot read ${path}: ${reason}`, place);
}

/** Refuses text that is too large or wrongly decoded, and removes a BOM and carriage returns. */
export function cleanText(text: string, maxBytes: number, file: string | undefined): string {
  checkSize(Buffer.byteLength(text), maxBytes, { file });
  if (text.includes("\0")) throw PersonaError.of("bad-encoding", NOT_UTF8, { file, line: 1 });
  return (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).replace(/^\uFEFF+/, "");
}

function checkSize(bytes: number, maxBytes: number, place: Place): void {
  if (bytes <= maxBytes) return;
  const message = `The file is over the limit of ${maxBytes / 2 ** 20} MB. Shorten or split it.`;
  throw PersonaError.of("file-too-large", message, place);
}
