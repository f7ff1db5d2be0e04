import { existsSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Puts a program of this machine on a world's PATH. */
export function linkProgram(world, name) {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const program = places.find(existsSync);
  if (!program) throw new Error(`This test needs ${name} on PATH. .ci/run installs it.`);
  symlinkSync(program, join(world.bin, name));
}
