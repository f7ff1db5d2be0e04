import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { onTestFinished, vi } from "vitest";

const HOUR = 3600;

async function listen() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return [server, `http://127.0.0.1:${server.address().port}`];
}

/** A real authorization server, whose user agrees to everything. Its refresh tokens work once. */
export async function startIssuer({ clients = [], registers = true } = {}) {
  // It warns of each setting that is only fit for tests.
  const quiet = ["warn", "info"].map((level) => vi.spyOn(console, level).mockReturnValue());
  onTestFinished(() => quiet.map((spy) => spy.mockRestore()));
  const { default: Provider } = await import("oidc-provider");
  const [server, url] = await listen();
  const provider = new Provider(url, {
    clients,
    scopes: ["openid", "offline_access", "read", "write"],
    ttl: { AccessToken: HOUR },
    rotateRefreshToken: true,
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: registers },
      resourceIndicators: {
        getResourceServerInfo: (_, audience) => ({ audience, scope: "read write" }),
      },
    },
  });
  const issuer = { url, provider, issued: [], refreshes: 0, isDown: false, declines: false };
  issuer.headers = [];
  provider.on("grant.success", ({ body, oidc }) => {
    issuer.issued.push(body.access_token, body.refresh_token);
    if (oidc.params.grant_type === "refresh_token") issuer.refreshes++;
    issuer.revoke = () => oidc.entities.Grant.destroy();
  });
  provider.use(async (context, next) => {
    await next();
    if (context.oidc?.route === "discovery") Object.assign(context.body, issuer.metadata);
  });
  const serve = provider.callback();
  server.on("request", async (request, response) => {
    issuer.headers.push(request.headers);
    if (issuer.isDown) return response.writeHead(503).end(await text(request));
    if (!request.url.startsWith("/interaction/")) return serve(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "me", clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, params.scope);
    const agreed = { login: { accountId: "me" }, consent: { grantId: await grant.save() } };
    const result = issuer.declines ? { error: "access_denied" } : agreed;
    await provider.interactionFinished(request, response, result);
  });
  return issuer;
}

/** A real MCP server that takes only its issuer's tokens. The tool `save` needs the scope `write`. */
export async function startProtectedServer(issuerOptions) {
  const [server, origin] = await listen();
  const remote = { url: `${origin}/mcp`, issuer: await startIssuer(issuerOptions) };
  const handler = createMcpHandler(({ requestInfo }) => {
    const mcp = new McpServer({ name: "notes", version: "1" });
    const say = (text) => () => ({ content: [{ type: "text", text }] });
    mcp.registerTool("read", {}, say("a note"));
    mcp.registerTool("save", {}, say("saved"));
    mcp.registerTool("whoami", {}, say(requestInfo.headers.get("authorization")));
    return mcp;
  });
  server.on("request", async (request, response) => {
    const { method, headers, url } = request;
    if (url === "/about") {
      const about = { resource: remote.url, authorization_servers: [remote.issuer.url] };
      return response.end(JSON.stringify(about));
    }
    const body = method === "POST" ? await text(request) : undefined;
    const bearer = headers.authorization?.replace("Bearer ", "");
    const token = await remote.issuer.provider.AccessToken.find(bearer);
    const refuse = (status, why) =>
      response
        .writeHead(status, {
          "www-authenticate": `Bearer ${why}, resource_metadata="${origin}/about"`,
        })
        .end(`Refused ${bearer}`);
    if (token?.aud !== remote.url) return refuse(401, 'scope="read"');
    if (body?.includes('"save"') && !token.scopes.has("write"))
      return refuse(403, 'error="insufficient_scope", scope="write"');
    const reply = await handler.fetch(new Request(remote.url, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).flushHeaders();
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  });
  return remote;
}

/** Moves this process's clock past the life of an access token. */
export function expireTokens() {
  vi.useFakeTimers({
    toFake: ["Date"],
    now: Date.now() + 2 * HOUR * 1000,
    shouldAdvanceTime: true,
  });
  onTestFinished(() => void vi.useRealTimers());
}

/** Stands in for the browser: follows a login, and gives the callback's address without going there. */
export async function followLogin(address) {
  const cookies = new Map();
  let url = new URL(address);
  while (url.pathname !== "/callback") {
    const cookie = [...cookies.values()].join("; ");
    const response = await fetch(url, { redirect: "manual", headers: { cookie } });
    const body = await response.text();
    if (!response.headers.has("location")) throw new Error(body);
    for (const line of response.headers.getSetCookie())
      cookies.set(line.split("=")[0], line.split(";")[0]);
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}

export const browse = async (address) => (await fetch(await followLogin(address))).text();
