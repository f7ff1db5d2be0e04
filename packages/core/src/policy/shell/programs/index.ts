import { ARCHIVES } from "./archives.js";
import { AWK } from "./awk.js";
import { FILES } from "./files.js";
import { FILTERS } from "./filters.js";
import { FIND } from "./find.js";
import { GIT } from "./git/index.js";
import { NETWORK } from "./network.js";
import type { ProgramTable } from "./program.js";
import { QUERIES } from "./queries.js";
import { SEARCH } from "./search.js";
import { SED } from "./sed.js";
import { SHELLS } from "./shells.js";
import { TOOLCHAINS } from "./toolchains.js";
import { WRAPPERS } from "./wrappers.js";

/** What the programs that coding agents run do with their arguments. */
export const PROGRAMS: ProgramTable = {
  ...ARCHIVES,
  ...AWK,
  ...FILES,
  ...FILTERS,
  ...FIND,
  ...GIT,
  ...NETWORK,
  ...QUERIES,
  ...SEARCH,
  ...SED,
  ...SHELLS,
  ...TOOLCHAINS,
  ...WRAPPERS,
};
