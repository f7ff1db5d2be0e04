export { builtInRuleSets } from "./built-ins.js";
export { createPersona } from "./create-persona.js";
export { draftPersona } from "./draft/draft-persona.js";
export { savePersona } from "./draft/persona-file.js";
export type {
  Draft,
  DraftOptions,
  LimitKeys,
  ObservedCall,
  StarterOptions,
} from "./draft/types.js";
export { findPersona } from "./find-persona.js";
export { listPersonas } from "./list-personas.js";
export { levelOfPersonaPath } from "./search/locations.js";
export { selectPersonas } from "./select-personas.js";
export type {
  DiscoveredPersona,
  DiscoveryOptions,
  PersonaList,
  PersonaOrigin,
  ShadowedPersona,
} from "./types.js";
export { loadUserConfig, type UserConfig } from "./user-config.js";
