export { loadServers } from "./config/load-servers.js";
export { type AuditLogOptions, auditLog } from "./gateway/audit-log.js";
export { createGateway } from "./gateway/create-gateway.js";
export type {
  AuditEvent,
  Gateway,
  GatewayOptions,
  GatewayPersona,
  GatewayTool,
  ServerConfig,
  ServerSource,
  ServerUrl,
  ToolLimit,
  ToolReport,
} from "./gateway/types.js";
export { guardClient } from "./guard/guard-client.js";
export { guardServer } from "./guard/guard-server.js";
export type { GuardOptions } from "./guard/open-guard.js";
export { type HttpEndpoint, type ServeHttpOptions, serveHttp } from "./http/serve-http.js";
export { type LoginOptions, type LoginStatus, login, logout } from "./oauth/login.js";
export { type ServeStdioOptions, type StdioStreams, serveStdio } from "./serve-stdio.js";
export type { ServerCommand } from "./stdio/server-process.js";
