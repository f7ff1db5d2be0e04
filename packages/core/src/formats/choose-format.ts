import { nodeFileSystem } from "../file-system.js";
import { claudeSubagent } from "./claude-subagent.js";
import type { Format } from "./format.js";
import {
  codexAgent,
  copilotAgent,
  geminiAgent,
  openCodeAgent,
  openCodeConfig,
} from "./hosts/host-formats.js";
import { waveManifest, workingMindPack } from "./manifest.js";
import { markdownPersona } from "./markdown.js";
import type { LoadOptions } from "./options.js";
import { absolute } from "./read-text.js";

/** The built-in formats, which are the default of every `formats` option. */
export const FORMATS: readonly Format[] = Object.freeze([
  openCodeConfig,
  waveManifest,
  workingMindPack,
  claudeSubagent,
  codexAgent,
  openCodeAgent,
  copilotAgent,
  geminiAgent,
  markdownPersona,
]);

/** The first format that takes this path, with fallbacks tried last. */
export function chooseFormat(
  path: string | undefined,
  { formats = FORMATS, fs = nodeFileSystem }: LoadOptions,
): Format | undefined {
  if (path === undefined) return formats.find(({ fallback }) => fallback) ?? formats[0];
  const file = absolute(path);
  return (
    formats.find((format) => !format.fallback && format.matches(file, fs)) ??
    formats.find((format) => format.fallback && format.matches(file, fs))
  );
}

/** Whether a format of the caller's own takes this path. */
export function hasCustomFormat(path: string, options: LoadOptions): boolean {
  const format = options.formats && chooseFormat(path, options);
  return format !== undefined && !FORMATS.includes(format);
}
