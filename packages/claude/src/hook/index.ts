export { callOfHookInput, type HookOutput, hookOutput } from "./protocol.js";
