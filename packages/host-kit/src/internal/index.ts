// The parts, for the built-in adapters. This is no public API.
export { answerAsServer, runCallerTool } from "../caller-tools.js";
export { agentName, formatFrontmatter, writeNew } from "../export/agent-file.js";
export { agentExporter } from "../export/export-agent.js";
export { findHostProgram, installedProgram, ownProgramsFirst } from "../find-program.js";
export { runInTerminal } from "../host-process.js";
export { createLaunchFolder } from "../launch-folder.js";
export { openRelay, type Relay } from "../relay.js";
export { withUsersDomains } from "../sandbox-options.js";
export { Reply, streamTurn, type TurnContext } from "../stream-turn.js";
export { sandboxOfTurn } from "../turn-sandbox.js";
