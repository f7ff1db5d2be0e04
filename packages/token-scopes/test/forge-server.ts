import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { checkScopes } from "../src/index.js";

export const TOKEN = "ghp_made-up-for-tests";

/** A loopback forge. `routes` maps paths, or `*`, to a reply or to a function of the request. */
export async function serve(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, authorization: headers.authorization });
    const route = routes[url.split("?")[0]] ?? routes["*"] ?? { status: 404 };
    const reply = typeof route === "function" ? route(request, response) : route;
    if (!reply) return;
    response.writeHead(reply.status ?? 200, reply.headers).end(JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { host: `http://127.0.0.1:${server.address().port}`, requests };
}

/** Checks one scope against a fresh loopback forge. */
export async function ask(forge, routes, scope, options = {}) {
  const { host, requests } = await serve(routes);
  const env = { [forge.tokenVariables[0]]: TOKEN };
  const [result] = await checkScopes([{ persona: "p", scopes: [scope] }], {
    forge,
    env,
    ...options,
    host,
  });
  return { ...result, host, requests };
}

/** GitHub's reply to a classic token. */
export const classic = (scopes) => ({ "/api/v3/user": { headers: { "x-oauth-scopes": scopes } } });
