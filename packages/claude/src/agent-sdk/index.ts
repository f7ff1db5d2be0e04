export { type AgentExtras, agentOptions } from "./agent-options.js";
