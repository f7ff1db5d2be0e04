import { relative } from "node:path";
import { createPersona } from "@personakit/discovery";
import type { PersonaOptions } from "../open-persona.js";
import { print, printError, printJson } from "../terminal.js";

interface NewOptions extends PersonaOptions {
  readonly json?: boolean;
}

/** `persona new`: writes a starter, and prints its path. */
export function newPersona(name: string, { root, json }: NewOptions): void {
  const path = createPersona(name, { root });
  if (json) {
    printJson({ name, path });
    return;
  }
  print(relative(".", path));
  printError(`Edit it, then run "persona test ${name}".`);
}
