#!/usr/bin/env node
import type { EventEmitter } from "node:events";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { readBytecode, saveBytecode } from "./bytecode-file.js";
import { bundleFor, SAVING_BYTECODE } from "./quick-commands.js";

// This is dist/main.js. It runs the bundle of main.ts with saved bytecode, because compiling is most
// of a short command's time. See build/README.md.

const bundle = join(__dirname, "lib", `${bundleFor(process.argv.slice(2))}.js`);

// Touching fresh memory costs more than reading, so one buffer takes the source and then the bytecode.
const descriptor = openSync(bundle, "r");
const buffer = Buffer.allocUnsafe(2 * fstatSync(descriptor).size);
let length = 0;
for (let count = -1; count !== 0; length += count) {
  count = readSync(descriptor, buffer.subarray(length));
}
closeSync(descriptor);
const source = buffer.toString("latin1", 0, length);

// V8 itself checks only its own version and the length of the source.
const digest = source.slice(2, source.indexOf("*/"));
// Bytecode holds only the functions that its first run called, and a run calls many of its own.
const use = process.argv[2] === "run" || process.argv[2] === "exec" ? `${process.argv[2]}-` : "";
const cacheFile = `${bundle}.${use}${digest}-${process.version}-${process.platform}-${process.arch}.cache`;
const cachedData = readBytecode(cacheFile, buffer);
const script = new Script(source, { filename: bundle, cachedData });

// The cache lies beside the bundle, so whoever can change the one could already change the other.
if (!cachedData || script.cachedDataRejected) {
  process.once("exit", () =>
    saveBytecode(cacheFile, () => {
      (process as EventEmitter).emit(SAVING_BYTECODE);
      return script.createCachedData();
    }),
  );
}

script.runInThisContext()(require, bundle, (specifier: string) => import(specifier));
