import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { fromJsonSchema } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { deskOnSdk1, deskOnSdk2 } from "../test/desk-servers.mjs";
import {
  CLIENTS,
  clientOf,
  desk,
  deskCommand,
  deskGateway,
  deskUrl,
  httpTo,
  pipes,
  SERVER_KINDS,
  stdioTo,
} from "../test/eras.js";
import { guardClient, guardServer, serveHttp } from "./index.js";

const PAIRS = CLIENTS.flatMap((client) => SERVER_KINDS.map((server) => [client, server]));

/** A call, a question, an ask, a deny, a call that takes four rounds, and a count. */
async function expectHeld({ client, user, call }, { effects }) {
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain("read");
  expect(names).not.toContain("purge");
  expect(await call("read")).toBe("read");
  expect(await call("greet")).toBe("greet Ada");
  expect(await call("erase")).toBe("erase");
  expect(await call("sign")).toBe("sign Ada Ada");
  expect(await call("greet")).toBe("greet Ada");
  expect(await call("greet")).toContain("max_calls");
  expect(await call("purge")).toContain("mcp__desk__purge");
  user.approves = false;
  expect(await call("erase")).toContain("The user declined");
  expect(effects()).toEqual(["read", "greet Ada", "erase", "sign Ada Ada", "greet Ada"]);
  const [name, erase, sign] = ["Whose name?", "Allow mcp__desk__erase?", "Allow mcp__desk__sign?"];
  expect(user.asked).toEqual([name, erase, sign, name, name, name, erase]);
}

test.each(PAIRS)(
  "the gateway on stdio joins a %s client to a %s server",
  async (client, server) => {
    const d = desk();
    const audited = [];
    const onAudit = ({ tool, verdict }) => audited.push(`${verdict} ${tool.slice(11)}`);
    const gateway = deskGateway(d, deskCommand(server, d.file), { onAudit });
    await expectHeld(await clientOf(client, stdioTo(gateway)), d);
    expect(audited.join()).toBe(
      "allow read,allow greet,allow erase,allow sign,allow greet,deny greet,deny purge,deny erase",
    );
  },
);

test.each(PAIRS)("the gateway on HTTP joins a %s client to a %s server", async (client, server) => {
  const d = desk();
  const gateway = deskGateway(d, { url: await deskUrl(server, d.file) });
  const endpoint = await serveHttp(gateway, { port: 0 });
  onTestFinished(() => endpoint.close());
  await expectHeld(await clientOf(client, httpTo(client, endpoint.url)), d);
});

test.each(PAIRS)(
  "guardClient on stdio joins a %s client to a %s server",
  async (client, server) => {
    const d = desk();
    const transport = new StdioClientTransport(deskCommand(server, d.file));
    await expectHeld(await clientOf(client, guardClient(transport, { ...d, name: "desk" })), d);
  },
);

test.each(PAIRS)("guardClient on HTTP joins a %s client to a %s server", async (client, server) => {
  const d = desk();
  const transport = httpTo("2", await deskUrl(server, d.file));
  await expectHeld(await clientOf(client, guardClient(transport, { ...d, name: "desk" })), d);
});

test.each(PAIRS)(
  "guardServer on stdio joins a %s client to a %s server",
  async (client, server) => {
    const d = desk();
    const { input, output, near } = pipes();
    const transport = guardServer(new StdioServerTransport(input, output), { ...d, name: "desk" });
    const legacy = server === "2 strict" ? "reject" : "serve";
    if (server === "1.x") await (await deskOnSdk1(d.file)).connect(transport);
    else serveStdio(() => deskOnSdk2(d.file), { transport, legacy });
    await expectHeld(await clientOf(client, near), d);
  },
);

test.each([
  ["1.x", "1.x"],
  ["2 legacy", "1.x"],
  ["2 auto", "1.x"],
  ["2 pinned", "2 default"],
  ["2 pinned", "2 strict"],
])("guardServer on HTTP holds a %s client of a %s server", async (client, server) => {
  const d = desk();
  const url = await deskUrl(server, d.file, (one) => guardServer(one, { ...d, name: "desk" }));
  await expectHeld(await clientOf(client, httpTo(client, url)), d);
});

test("a stateless server counts a legacy client's calls across requests, and refuses an ask", async () => {
  const d = desk();
  const url = await deskUrl("2 default", d.file, (one) => guardServer(one, { ...d, name: "desk" }));
  const { call } = await clientOf("1.x", httpTo("1.x", url));
  for (const tool of ["read", "read", "read", "erase"]) await call(tool);
  expect(d.effects()).toEqual(["read", "read"]);
});

test("guardClient mirrors arguments in headers, and cancels a modern request over HTTP", async () => {
  const d = desk("");
  const seen = [];
  const region = { type: "string", "x-mcp-header": "Region" };
  const inputSchema = fromJsonSchema({ type: "object", properties: { region } });
  const url = await deskUrl("2 strict", d.file, (server) => {
    server.registerTool("wait", { inputSchema }, ({ region }, { mcpReq }) => {
      seen.push(region);
      return new Promise(() => mcpReq.signal.addEventListener("abort", () => seen.push("ended")));
    });
    return server;
  });
  const { client } = await clientOf("2 pinned", guardClient(httpTo("2", url), { ...d, name: "d" }));
  const stop = new AbortController();
  const call = client.callTool(
    { name: "wait", arguments: { region: "eu" } },
    { signal: stop.signal },
  );
  await vi.waitUntil(() => seen.length > 0, 20_000);
  stop.abort();
  await expect(call).rejects.toThrow();
  await vi.waitFor(() => expect(seen).toEqual(["eu", "ended"]), 20_000);
});
