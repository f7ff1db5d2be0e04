import type { ProgramTable } from "./program.js";
import { BUILDERS } from "./toolchains/builders.js";
import { FORGES } from "./toolchains/forges.js";
import { JAVASCRIPT } from "./toolchains/javascript.js";
import { SCRIPTING } from "./toolchains/scripting.js";
import { SERVICES } from "./toolchains/services.js";

/** Interpreters, package managers, build tools and the clients of developer services. */
export const TOOLCHAINS: ProgramTable = {
  ...JAVASCRIPT,
  ...SCRIPTING,
  ...BUILDERS,
  ...SERVICES,
  ...FORGES,
};
