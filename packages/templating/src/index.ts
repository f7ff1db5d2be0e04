export { type HostTools, type PromptContext, toolContext } from "./context.js";
export { loadContext } from "./load-context.js";
export { type RenderedPrompt, renderPrompt } from "./render-prompt.js";
export type { RenderOptions } from "./rendering.js";
