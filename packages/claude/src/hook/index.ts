export { claudeHook } from "./claude-hook.js";
export { hookFiles } from "./hook-files.js";
export { callOfHookInput, type HookOutput, hookOutput } from "./protocol.js";
