export {
  type FoundLog,
  findLog,
  type LogRecord,
  listLogs,
  openLog,
  type RunLog,
  type RunSummary,
  readLog,
  summarizeRun,
} from "@personakit/core/internal";
export { builtInRuleSets, findPersona } from "@personakit/discovery";
export {
  type AdapterChoice,
  chooseAdapter,
  type HostCatalog,
  loadAdapter,
  resolvePackage,
} from "./adapters.js";
export { withSavedLogin } from "./add-login.js";
export { type BaseDiff, diffBase, type PersonaChange } from "./base/diff-base.js";
export type { Agent } from "./chat/agent.js";
export { type Chat, startChat } from "./chat/chat.js";
export type { ChatOptions } from "./chat/options.js";
export { chooseForge, type ForgeChoice, type ForgeOptions } from "./choose-forge.js";
export { consentTo, consentToWider } from "./consent.js";
export { type DoctorOptions, doctor } from "./doctor.js";
export { type LaunchedPersona, type LaunchOptions, launchPersona } from "./launch-persona.js";
export { lint } from "./lint.js";
export { type Preflight, type PreflightOptions, preflight } from "./preflight.js";
export {
  type Consent,
  type PrepareOptions,
  preparePersona,
  resolvePersona,
} from "./prepare-persona.js";
export {
  type PersonaReview,
  reviewTrust,
  revokeTrust,
  type TrustOptions,
  type TrustReview,
} from "./trust/project-trust.js";
export type { SetupConsent, SetupReview, TrustStatus } from "./trust/setup-trust.js";
export { openUsersLog } from "./user-log.js";
export type { AccessRequest } from "./wider-overrides.js";
