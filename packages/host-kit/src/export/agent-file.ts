import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { PersonaError } from "@personakit/core";

/** A name that every host takes for an agent and its file. */
export function agentName(wanted: string): string {
  const name = wanted
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "");
  if (name !== "" && name.length <= 64) return name;
  const message = `${JSON.stringify(wanted)} does not make 1 to 64 letters, digits and hyphens. Give the subagent another name with --name.`;
  throw PersonaError.of("bad-name", message);
}

/** YAML frontmatter with one key a line. Each value is JSON, so no text can become a key. */
export function formatFrontmatter(keys: Readonly<Record<string, unknown>>): string {
  const escaped = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  // A reader may end the block at any `---`, and YAML breaks lines at more characters than JSON.
  const format = (value: unknown) =>
    JSON.stringify(value).replace(/-(?=--)|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
  const lines = Object.entries(keys).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${format(value)}`,
  );
  return ["---", ...lines, "---", ""].join("\n");
}

/** Writes a file, and replaces one that says something else only by `force`. */
export function writeNew(path: string, text: string, force: boolean | undefined): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    const message = `${dirname(path)} is not a folder, and cannot be made one (${(error as NodeJS.ErrnoException).code}). Give --out a folder that you can write: the file gets the persona's name.`;
    throw PersonaError.of("bad-folder", message);
  }
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const old = isFile ? readFileSync(path, "utf8") : undefined;
  if (old === text) return;
  const withoutSource = (each?: string) => each?.replace(/^exported_from: .*\n/m, "");
  // Removing first replaces a link, not the file that it leads to.
  if (force || withoutSource(old) === withoutSource(text)) rmSync(path, { force: true });
  try {
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const message = "The file exists. Replace it with --force, or pick another name with --name.";
    throw PersonaError.of("file-exists", message, { file: path });
  }
}
