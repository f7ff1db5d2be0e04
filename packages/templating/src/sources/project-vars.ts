import { basename, join, relative } from "node:path";
import { type Diagnostic, LIMITS } from "@personakit/core";
import { resolveLinks } from "@personakit/core/internal";
import { FAILSAFE_SCHEMA, loadAll } from "js-yaml";
import { type Bounds, CONFIG_FOLDERS, isUnhiddenIn, readClean } from "./files.js";

const FILE_NAME = "project_vars.yaml";

function read(file: string, { fs, root }: Bounds): object {
  const real = resolveLinks(fs, file);
  if (basename(real) !== FILE_NAME || !isUnhiddenIn(fs, real, root)) {
    throw new Error(`it must lead to a ${FILE_NAME} inside the project`);
  }
  // Every scalar stays text, as in mew, so that the version 3.10 does not become 3.1.
  const options = { schema: FAILSAFE_SCHEMA, maxAliases: 0, maxDepth: LIMITS.nesting };
  const [first, ...others] = loadAll(readClean(fs, real), options);
  const vars = first || {};
  if (typeof vars === "object" && !Array.isArray(vars) && others.length === 0) return vars;
  throw new Error('it must be one map of "name: value" lines');
}

/** The first `project_vars.yaml` that loads, from the root down to the working directory. */
export function loadProjectVars(bounds: Bounds, diagnostics: Diagnostic[]): object {
  const steps = relative(bounds.root, bounds.cwd).split("/").filter(Boolean);
  let folder = bounds.root;
  for (const step of steps[0] === ".." ? ["."] : [".", ...steps]) {
    folder = join(folder, step);
    for (const file of CONFIG_FOLDERS.map((config) => join(folder, config, FILE_NAME))) {
      try {
        if (bounds.fs.stat(file)) return read(file, bounds);
      } catch (error) {
        const message = `This file is ignored: ${(error as Error).message.split("\n")[0]}`;
        diagnostics.push({ severity: "warning", code: "bad-project-vars", message, file });
      }
    }
  }
  return {};
}
