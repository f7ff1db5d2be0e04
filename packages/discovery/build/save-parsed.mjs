// Saves each built-in persona as JSON for src/built-ins.ts, with `$PERSONAS/` for their folder.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BUILT_IN_NAMES, loadBuiltIn } from "../dist/built-ins.js";

const sources = fileURLToPath(new URL("../personas/", import.meta.url));
const target = new URL("../dist/parsed-personas/", import.meta.url);

// Otherwise `loadBuiltIn` would answer from an earlier build's files.
rmSync(target, { recursive: true, force: true });
mkdirSync(target);
for (const name of BUILT_IN_NAMES) {
  const json = JSON.stringify(loadBuiltIn(name));
  const portable = json.replaceAll(JSON.stringify(sources).slice(1, -1), "$PERSONAS/");
  writeFileSync(new URL(`${name}.json`, target), portable);
}
