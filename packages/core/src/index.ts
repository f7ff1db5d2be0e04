export type {
  Adapter,
  Borrowed,
  CallerTool,
  Compiled,
  Exported,
  ExportOptions,
  Hook,
  HostFacts,
  Launch,
  RunEvent,
  Turn,
} from "./adapter/adapter.js";
export { createTally } from "./adapter/call-tally.js";
export { compileFor } from "./adapter/compile-for.js";
export type { DoctorContext, Examination, Finding } from "./adapter/examination.js";
export {
  createGuard,
  type DecisionRecord,
  decisionEvent,
  type Guard,
  type GuardOptions,
} from "./adapter/guard.js";
export { type Limit, type LimitReport, listLimits } from "./adapter/limits.js";
export type { OpenCall } from "./adapter/open-call.js";
export type { SetupItem, SetupPlace } from "./adapter/project-setup.js";
export { type ReportOptions, reportLimits } from "./adapter/report-limits.js";
export { type Approval, settleCall } from "./adapter/settle.js";
export { type Diagnostic, formatDiagnostic, PersonaError } from "./diagnostics.js";
export {
  type AccessChange,
  type AccessDiff,
  type DiffOptions,
  diffAccess,
} from "./diff/diff-access.js";
export { Switcher, type SwitcherOptions, type SwitchProposal } from "./diff/switcher.js";
export { type FileSystem, nodeFileSystem } from "./file-system.js";
export { FORMATS } from "./formats/choose-format.js";
export { claudeSubagent } from "./formats/claude-subagent.js";
export type { Format, FormatEntry, FormatFile } from "./formats/format.js";
export {
  codexAgent,
  copilotAgent,
  geminiAgent,
  openCodeAgent,
  openCodeConfig,
} from "./formats/hosts/host-formats.js";
export {
  type LoadAllOptions,
  type LoadedPersonas,
  loadPersona,
  loadPersonas,
  parsePersona,
} from "./formats/load-persona.js";
export { waveManifest, workingMindPack } from "./formats/manifest.js";
export { markdownPersona } from "./formats/markdown.js";
export type { LoadOptions, ParseOptions } from "./formats/options.js";
export { type FoundPersonas, loadPersonaFiles } from "./formats/persona-files.js";
export { LIMITS } from "./limits.js";
export { type LintOptions, lintPersona, lintPersonas } from "./lint/lint-persona.js";
export { type TestResult, testPersona } from "./lint/test-persona.js";
export { extendPersona } from "./persona/extend-persona.js";
export type { AllowList, Persona, PersonaTest, Verdict } from "./persona/persona.js";
export { describeRule } from "./persona/rules/describe-rule.js";
export { parseCall } from "./persona/rules/parse-call.js";
export type { Condition, Rule } from "./persona/rules/rule.js";
export { withAllowedDomains } from "./persona/with-allowed-domains.js";
export { createPolicy, hasLimits } from "./policy/create-policy.js";
export { formatRefusal } from "./policy/decision.js";
export { type AdvisoryLimit, advisoryLimits } from "./policy/reach/advisory-limits.js";
export { type Capabilities, type Capability, capabilitiesOf } from "./policy/reach/capabilities.js";
export type {
  CallLog,
  CallTally,
  Decision,
  Policy,
  PolicyOptions,
  ToolAccess,
} from "./policy/types.js";
export { findProjectRoot } from "./project-root.js";
export type { Does, Program, ProgramCall, ProgramTable } from "./shell/programs/program.js";
export type { ToolCall, ToolInfo, ToolTable } from "./tools/types.js";
