import { statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import {
  createPolicy,
  findProjectRoot,
  loadPersona,
  type Persona,
  PersonaError,
  type Policy,
} from "@personakit/core";
import { reportDiagnostic } from "./report.js";

/** The options of every command that takes a PERSONA. */
export interface PersonaOptions {
  readonly root?: string;
}

/** Only files that hold several personas take a `#NAME`, so `c#.md` stays a file name. */
const FILE_AND_NAME = /^(.+\.(?:ya?ml|json))#([^/]+)$/i;

function projectRoot({ root }: PersonaOptions): string {
  if (root === undefined) return findProjectRoot(process.cwd());
  if (statSync(root, { throwIfNoEntry: false })?.isDirectory()) return resolve(root);
  throw PersonaError.of("bad-usage", `--root "${root}" is not a folder. Name the project's root.`);
}

/** Turns the PERSONA argument into a persona, and prints its warnings. */
export function openPersona(
  argument: string,
  options: PersonaOptions,
): { persona: Persona; root: string } {
  const root = projectRoot(options);
  const [, path = argument, name] = FILE_AND_NAME.exec(argument) ?? [];
  // A file from another project keeps its prompt files in that one.
  const file = resolve(path);
  const home = file.startsWith(join(root, sep)) ? root : findProjectRoot(dirname(file));
  const persona = loadPersona(path, { name, root: home });
  persona.diagnostics.forEach(reportDiagnostic);
  return { persona, root };
}

/** Turns the PERSONA argument into a policy. */
export function openPolicy(argument: string, options: PersonaOptions): Policy {
  const { persona, root } = openPersona(argument, options);
  return createPolicy(persona, { root, onWarning: reportDiagnostic });
}
