export { type ServeStdioOptions, serveStdio } from "./serve-stdio.js";
export type { ServerCommand } from "./stdio/server-process.js";
