export { findPersona } from "@personakit/discovery";
export { type AdapterChoice, loadAdapter } from "./adapters.js";
export { chooseForge, type ForgeChoice, type ForgeOptions } from "./choose-forge.js";
export { type LaunchedPersona, type LaunchOptions, launchPersona } from "./launch-persona.js";
export { lintScopes, type Preflight, type PreflightOptions, preflight } from "./preflight.js";
export { type PrepareOptions, preparePersona, resolvePersona } from "./prepare-persona.js";
