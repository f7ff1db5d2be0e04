// GitHub on loopback, for a Copilot that logs in. Any request for another host ends here too.
import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

const model = (id) => ({
  ...{ id, name: id, model_picker_enabled: true, policy: { state: "enabled" } },
  supported_endpoints: ["/chat/completions"],
  capabilities: {
    ...{ type: "chat", family: id, supports: { tool_calls: true, streaming: true } },
    limits: { max_prompt_tokens: 100_000, max_context_window_tokens: 128_000 },
  },
});

/** Serves on loopback until the test ends, and resolves to the port. */
export async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

/** Takes the world's Copilot out of offline mode, behind a proxy that leads nowhere. */
export async function goOnline({ env }) {
  const proxy = `http://127.0.0.1:${await serve((_, response) => response.writeHead(403).end())}`;
  delete env.COPILOT_OFFLINE;
  Object.assign(env, { HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NO_PROXY: "127.0.0.1,localhost" });
}

/** Makes the scripted model GitHub's, in place of the user's own provider. */
export async function useGitHub(world) {
  const port = await serve(async (request, response) => {
    const { url, method, headers } = request;
    const json = (value) =>
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (url === "/copilot_internal/user")
      return json({ login: "user", copilot_plan: "individual", endpoints: { api } });
    if (url === "/models") return json({ data: ["default-model", "claude-haiku-4.5"].map(model) });
    if (url !== "/chat/completions") return response.writeHead(404).end("{}");
    const { authorization } = headers;
    const options = { method, body: request, duplex: "half", headers: { authorization } };
    const reply = await fetch(world.api.url + url, options);
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") });
    response.end(await reply.text());
  });
  const api = `http://127.0.0.1:${port}`;
  await goOnline(world);
  delete world.env.COPILOT_PROVIDER_BASE_URL;
  delete world.env.COPILOT_PROVIDER_API_KEY;
  Object.assign(world.env, { COPILOT_DEBUG_GITHUB_API_URL: api, COPILOT_API_URL: api });
}
