import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PersonaError } from "@personakit/core";
import { NO_PERSONA } from "./find-persona.js";
import { Scope } from "./search/scope.js";
import type { DiscoveryOptions } from "./types.js";

/** mew's rule, so that the file loads there too. */
const NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

const starter = (name: string) => `---
name: "${name}"
description: Reads the project and writes its documentation
# secrets denies .env files and keys. Other rule sets: read-shell, git-read, run-tests.
extends: [secrets]
# model: sonnet        # pin a model
permissions:
  # Deny wins, then ask, then allow. Anything else is refused.
  allowed_tools: [Read, Grep, Glob, "Write(docs/**)", "Edit(docs/**)", "Bash(git status*)"]
  deny: ["Write(docs/generated/**)"]
sandbox:
  allowed_domains: []  # no network; list hosts to open it
# What you expect of the rules. Run: persona test ${name}
tests:
  allow: ["Read(.env.example)", "Write(docs/guide.md)", "Bash(git status | head)"]
  deny: ["Read(.env)", "Write(src/app.ts)", "Bash(git push)"]
---

You write this project's documentation. Read the code before you describe it, and keep each page short.
`;

/**
 * Writes a commented starter to `.mew/personas/NAME/PERSONA.md` in the project root, and returns
 * its path. It may shadow a built-in, but never replaces or hides a file of the project or the user.
 *
 * @throws PersonaError when the name is unfit or taken.
 */
export function createPersona(name: string, options: DiscoveryOptions = {}): string {
  if (!NAME.test(name) || NO_PERSONA.test(name)) {
    const message = `${JSON.stringify(name)} cannot name a new persona. Use up to 64 lower-case letters, digits and hyphens, as in doc-writer, other than none and default.`;
    throw PersonaError.of("invalid-name", message);
  }
  const scope = new Scope(options);
  const taken = (file: string) =>
    PersonaError.of("persona-exists", `${name} exists. Edit it, or choose another name.`, { file });
  const candidate = scope.catalog().winner(name);
  if (candidate && candidate.index.source !== "built-in") throw taken(candidate.declaration.path);

  const path = join(scope.root, ".mew", "personas", name, "PERSONA.md");
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, starter(name), { flag: "wx" });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") throw taken(path);
    throw PersonaError.of("unwritable-file", `Cannot write it: ${message}`, { file: path });
  }
  return path;
}
