import { ADMINISTRATION } from "./administration.js";
import { ARCHIVES } from "./archives.js";
import { AWK } from "./awk.js";
import { FILES } from "./files.js";
import { FILTERS } from "./filters.js";
import { FIND } from "./find.js";
import { GIT } from "./git/index.js";
import { MACOS } from "./macos.js";
import { NETWORK } from "./network.js";
import type { FindProgram, Program, ProgramTable } from "./program.js";
import { otherNames } from "./program-names.js";
import { QUERIES } from "./queries.js";
import { SEARCH } from "./search.js";
import { SED } from "./sed.js";
import { SHELLS } from "./shells.js";
import { TOOLCHAINS } from "./toolchains.js";
import { WRAPPERS } from "./wrappers.js";

/**
 * What the programs that coding agents run do with their arguments, the commonest first. Each table
 * is read only when a name is not in an earlier one, so that a bundler can defer its module.
 */
const TABLES: readonly (() => ProgramTable)[] = [
  () => GIT,
  () => FILTERS,
  () => WRAPPERS,
  () => FILES,
  () => SEARCH,
  () => TOOLCHAINS,
  () => FIND,
  () => SED,
  () => SHELLS,
  () => AWK,
  () => QUERIES,
  () => NETWORK,
  () => ARCHIVES,
  () => ADMINISTRATION,
  () => MACOS,
];

/** Looks programs up by name: in `own` first, then in the built-in tables. */
export function programFinder(own: ProgramTable = {}): FindProgram {
  const programs = new Map<string, Program>(Object.entries(own));
  const unread = [...TABLES];
  return (name) => {
    while (unread.length > 0 && !programs.has(name)) {
      for (const [key, program] of Object.entries(unread.shift()?.() ?? {})) {
        if (!programs.has(key)) programs.set(key, program);
      }
    }
    return programs.get(name) ?? programs.get(otherNames(name)?.[0] ?? name);
  };
}
