import { resolve } from "node:path";
import { patternOf } from "@personakit/core/internal";
import { auditLog, createGateway, type Gateway, serveHttp, serveStdio } from "@personakit/mcp";
import { consentTo, preparePersona, withSavedLogin } from "@personakit/runtime";
import { type ConsentFlags, consentFrom } from "../consent.js";
import { keepLog, type LogFlag, pointToLog } from "../keep-log.js";
import { openServers, type ServerOptions } from "../open-servers.js";
import { reportDiagnostic } from "../report.js";
import { printError } from "../terminal.js";

interface McpOptions extends ServerOptions, ConsentFlags, LogFlag {
  readonly http?: string;
  readonly host?: string;
  readonly maxSessions?: string;
  readonly audit?: string;
}

/** `persona mcp`: stands between clients and servers, until the client closes or a signal comes. */
export async function mcp(
  argument: string,
  command: readonly string[],
  options: McpOptions,
): Promise<void> {
  const { root, name, http, host, audit } = options;
  if (http === undefined && host !== undefined) throw new Error("--host needs --http <port>.");
  if (http !== undefined && !(/^\d+$/.test(http) && Number(http) <= 65_535)) {
    throw new Error("--http takes a port, from 0 to 65535.");
  }
  const maxSessions = sessionCapOf(options);
  // The config names commands that the next start runs, and the log is the record of this one.
  const protect = [options.config, audit].flatMap((file) =>
    file ? [patternOf(resolve(file))] : [],
  );
  // A client's standard input is no terminal, so a question never reads its messages.
  const persona = await consentTo(argument, { root, consent: consentFrom(options) });
  const checked = options.config ? await withSavedLogin(persona, { root }) : undefined;
  const servers = openServers(command, { ...options, checked }, (file) =>
    protect.push(patternOf(file)),
  );
  const log = keepLog(options.log, root);
  log?.blankSecretsOf(Object.values(servers));
  const { policy, systemPrompt } = preparePersona(persona, {
    root,
    checked,
    protect,
    log,
    hostName: "mcp",
    onWarning: reportDiagnostic,
  });
  const token = process.env.PERSONA_MCP_TOKEN;
  // Servers inherit the environment, and some have a tool that prints it.
  delete process.env.PERSONA_MCP_TOKEN;
  const shared = {
    policy,
    prompt: systemPrompt,
    onAudit: audit === undefined ? undefined : auditLog(audit),
    onWarning: reportDiagnostic,
  };
  if (http === undefined) pointToLog(log);
  const lone = name === undefined ? undefined : servers[name];
  if (http !== undefined) {
    const gateway = createGateway({ ...shared, servers });
    const listening = { port: Number(http), host, token, maxSessions };
    await serveUntilSignal(gateway, listening, () => pointToLog(log));
  } else if (name !== undefined && lone) await serveStdio({ ...shared, name, server: lone });
  else await serveStdio({ ...shared, servers });
}

function sessionCapOf({ http, maxSessions }: McpOptions): number | undefined {
  if (maxSessions === undefined) return undefined;
  if (http === undefined) throw new Error("--max-sessions needs --http <port>.");
  if (!/^[1-9]\d*$/.test(maxSessions)) throw new Error("--max-sessions takes a number, from 1.");
  return Number(maxSessions);
}

async function serveUntilSignal(
  gateway: Gateway,
  options: Parameters<typeof serveHttp>[1],
  onListening: () => void,
): Promise<void> {
  const endpoint = await serveHttp(gateway, options);
  await new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stop);
    printError(`Listening on ${endpoint.url}`);
    onListening();
  });
  await endpoint.close();
  await gateway.close();
}
