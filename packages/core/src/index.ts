export { type Diagnostic, formatDiagnostic, PersonaError } from "./diagnostics.js";
export { type FileSystem, nodeFileSystem } from "./file-system.js";
export { LIMITS } from "./limits.js";
export type { AllowList, Persona } from "./persona/persona.js";
export type { Rule } from "./rules/rule.js";
