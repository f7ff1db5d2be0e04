#!/usr/bin/env node
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// This is dist/main.js. It runs the bundle of main.ts with the bytecode that the build saved,
// because compiling is most of a short command's time. See build/README.md.

const bundle = join(__dirname, "lib", "cli.js");

/** V8 refuses bytecode of another version or other flags, but not that of another machine type. */
export const cacheFile = `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;

/** The compiled bundle, whose text is ASCII. The build reads this to save its bytecode. */
export const script = new Script(readFileSync(bundle, "latin1"), {
  filename: bundle,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});

script.runInThisContext()(require, bundle, (specifier: string) => import(specifier));
