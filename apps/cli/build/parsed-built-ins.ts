import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Persona } from "@personakit/core";
import { deepFreeze } from "../../../packages/core/src/persona/freeze.js";

// The bundle's stand-in for discovery's built-ins.ts. See parse-built-ins.ts.

declare const PARSED_NAMES: readonly string[];

const LIB = join(__filename, "..");
const FOLDER = JSON.stringify(join(LIB, "../personas")).slice(1, -1);

/** The names of the personas that ship with Personakit, sorted. */
export const BUILT_IN_NAMES = PARSED_NAMES;

/** Reads one built-in persona, as parsed by the build. Any other name gives `undefined`. */
export function loadBuiltIn(name: string): Persona | undefined {
  if (!BUILT_IN_NAMES.includes(name)) return undefined;
  const json = readFileSync(`${LIB}/built-ins/${name}.json`, "utf8");
  return deepFreeze(JSON.parse(json.replaceAll("$PERSONAS", () => FOLDER)));
}
