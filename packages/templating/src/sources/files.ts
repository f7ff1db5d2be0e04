import { basename, dirname, join, resolve } from "node:path";
import { type FileSystem, LIMITS, type Persona } from "@personakit/core";
import { cleanText, readText, resolveLinks } from "@personakit/core/internal";
import { fail } from "../template-error.js";

/** Where a render may read. All paths are absolute. */
export interface Bounds {
  readonly fs: FileSystem;
  readonly root: string;
  readonly cwd: string;
}

/** The folders that may hold `project_vars.yaml`, in the order searched. */
export const CONFIG_FOLDERS = [".mew", ".opencode", ".claude", ".agents"];

const PROMPT_FOLDERS = [...CONFIG_FOLDERS, ".wave", ".github"];
const FRAGMENT_FILE = /\.(?:md|markdown|txt|j2|jinja2?)$/i;

export function readClean(fs: FileSystem, file: string): string {
  const { text } = readText(fs, file, LIMITS.personaBytes, { file });
  return cleanText(text, LIMITS.personaBytes, file);
}

/** Whether a link-free path lies in a folder, and not in a hidden place where secrets are kept. */
export function isUnhiddenIn(fs: FileSystem, real: string, folder: string): boolean {
  const prefix = join(resolveLinks(fs, folder), "/");
  const isHidden = (name: string) => name.startsWith(".") && !PROMPT_FOLDERS.includes(name);
  return (
    real.startsWith(prefix) &&
    !/\/\.git\//i.test(real) &&
    !real.slice(prefix.length).split("/").some(isHidden)
  );
}

/** Resolves a fragment's links and checks the real path, since a link can have any name. */
export function resolveFragment(path: string, from: string, home: string, bounds: Bounds): string {
  const { fs, root } = bounds;
  const real = resolveLinks(fs, resolve(from, path));
  if (![root, home].some((folder) => isUnhiddenIn(fs, real, folder))) {
    fail(`"${path}" is hidden, or leads outside the project and the persona's folder`);
  }
  if (!FRAGMENT_FILE.test(basename(real))) {
    fail(`"${path}" is not a .md, .markdown, .txt, .j2, .jinja or .jinja2 file`);
  }
  return real;
}

/** Where a prompt is written, which may be in a parent or a prompt file. */
export interface PromptSource {
  readonly file?: string;
  readonly folder?: string;
  /** Absent when the prompt is in no file word for word. */
  readonly firstLine?: number;
}

/** A persona's whole prompt, or one of its `promptParts`. */
export type Written = Pick<Persona, "prompt" | "template" | "path" | "files">;

export function locatePrompt({ files, path, prompt }: Written, fs: FileSystem): PromptSource {
  for (const file of files) {
    let text: string;
    try {
      text = readClean(fs, file);
    } catch {
      // A persona that was parsed from text need not be on disk.
      continue;
    }
    const start = text.lastIndexOf(prompt);
    if (start < 0) continue;
    return { file, folder: dirname(file), firstLine: text.slice(0, start).split("\n").length };
  }
  return { file: path, folder: path && dirname(resolve(path)) };
}
