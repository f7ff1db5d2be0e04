export {
  type CheckOptions,
  checkScopes,
  type Login,
  type ScopeNeeds,
  type ScopeResult,
} from "./check-scopes.js";
export { grantedVariables, personaEnvironment, type TokenRoute } from "./environment.js";
export type { Finding, Forge, ForgeCli, Lookup, Reply, ScopeStatus } from "./forge.js";
export { FORGES } from "./forges/index.js";
export { gitLogin } from "./git-login.js";
export { findLogin, type LoginSearch } from "./login.js";
export { type Permission, parseScope, type Resource, type Scope } from "./scope.js";
export { parseHost } from "./target.js";
