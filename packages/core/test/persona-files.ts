import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { PersonaError } from "../src/diagnostics.js";

/** A Markdown persona with these frontmatter lines. */
export const markdown = (keys, body = "Body.") => `---\n${keys}\n---\n${body}\n`;

/** Writes files into a folder that lasts for one test. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "personakit-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** The first error of a load that must fail. */
export function errorOf(load) {
  try {
    load();
  } catch (error) {
    if (!(error instanceof PersonaError)) throw error;
    return error.diagnostics.find(({ severity }) => severity === "error");
  }
  throw new Error("The persona loaded");
}

export const texts = (rules) => rules.map(({ text }) => text);
export const allowed = (persona) => persona.allow.map(({ rules }) => texts(rules));
