export { type AdapterChoice, loadAdapter } from "./adapters.js";
export { type LaunchedPersona, type LaunchOptions, launchPersona } from "./launch-persona.js";
export { type PrepareOptions, preparePersona } from "./prepare-persona.js";
