export type { PersonaSource } from "./as-launch.js";
export { claudeCode } from "./code/claude-code.js";
export type { ClaudeCodeOptions } from "./code/plan.js";
export { compileSubagent, type Subagent, type SubagentOptions } from "./export/subagent.js";
export type { ApiTool } from "./messages/api-tools.js";
export type { Guarded, RefusalResult, ToolUse } from "./messages/guard-tool-use.js";
export {
  type MessagesOptions,
  type PersonaMessages,
  personaMessages,
} from "./messages/persona-messages.js";
