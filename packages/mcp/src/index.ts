export { type ServeStdioOptions, serveStdio } from "./serve-stdio.js";
export type { ServerCommand } from "./stdio/server-process.js";
export { loadServers } from "./config/load-servers.js";
export { type HttpEndpoint, type ServeHttpOptions, serveHttp } from "./http/serve-http.js";
