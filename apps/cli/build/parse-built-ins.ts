import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { BUILT_IN_NAMES, loadBuiltIn } from "../../../packages/discovery/src/built-ins.js";

/** Saves what discovery's own loader makes of each built-in, with `$PERSONAS` for their folder. */
export async function parseBuiltIns(source: string, target: string): Promise<void> {
  await mkdir(target, { recursive: true });
  const folder = JSON.stringify(resolve(source)).slice(1, -1);
  for (const name of BUILT_IN_NAMES) {
    const json = JSON.stringify(loadBuiltIn(name)).replaceAll(folder, "$PERSONAS");
    await writeFile(join(target, `${name}.json`), json);
  }
}

/** Puts parsed-built-ins.ts, which reads those files, in place of discovery's loader. */
export const withParsedBuiltIns: Plugin = {
  name: "with-parsed-built-ins",
  setup(build) {
    build.initialOptions.define = {
      ...build.initialOptions.define,
      PARSED_NAMES: JSON.stringify(BUILT_IN_NAMES),
    };
    build.onResolve({ filter: /\/built-ins\.js$/ }, ({ importer }) =>
      importer.startsWith(resolve("../../packages/discovery"))
        ? { path: resolve("build/parsed-built-ins.ts") }
        : undefined,
    );
  },
};
