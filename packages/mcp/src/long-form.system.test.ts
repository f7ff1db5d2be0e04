import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createPolicy } from "@personakit/core";
import { expect, onTestFinished, test } from "vitest";
import { billingServer } from "../test/billing-server.mjs";
import { connect, fixture, policyOf, project } from "../test/session.js";
import { createGateway, guardClient, guardServer, serveHttp, serveStdio } from "./index.js";

const permit = (permissions) => `permissions: ${JSON.stringify(permissions)}`;
const REFUNDS = { rule: "mcp__billing__refund", when: { amount: { maximum: 100 } }, max_calls: 7 };

function setUp(permissions) {
  const root = project();
  const log = join(root, "calls.log");
  writeFileSync(log, "");
  const server = { command: process.execPath, args: [fixture("billing-server.mjs"), log] };
  const policy = policyOf(permit(permissions), root);
  const gateway = createGateway({ policy, servers: { billing: server } });
  onTestFinished(() => gateway.close());
  const reached = () =>
    readFileSync(log, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { root, log, server, policy, gateway, reached };
}

async function clientOn(transport, capabilities = {}) {
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

async function inMemory({ gateway }) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await gateway.connect(far);
  return near;
}

const WAYS = {
  stdio({ policy, server }) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    for (const stream of [input, output]) stream.setMaxListeners(0);
    const done = serveStdio({ policy, name: "billing", server, input, output }).catch(() => {});
    onTestFinished(async () => {
      output.destroy();
      await done;
    });
    return new StdioServerTransport(output, input);
  },
  async http({ gateway }) {
    const endpoint = await serveHttp(gateway, { port: 0 });
    onTestFinished(() => endpoint.close());
    return new StreamableHTTPClientTransport(new URL(endpoint.url));
  },
  async guardServer({ policy, log }) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await billingServer(log).connect(guardServer(far, { policy, name: "billing" }));
    return near;
  },
  async guardClient({ policy, log }) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await billingServer(log).connect(far);
    return guardClient(near, { policy, name: "billing" });
  },
};

const refund = (client, amount) => client.callTool({ name: "refund", arguments: { amount } });

test.each(Object.keys(WAYS))(
  "%s: of 300 calls in flight, only those granted reach the server",
  async (way) => {
    const world = setUp({ allowed_tools: [REFUNDS] });
    const client = await clientOn(await WAYS[way](world));
    const amounts = Array.from({ length: 300 }, (_, at) => [101, "5", 5, undefined][at % 4]);
    const results = await Promise.all(amounts.map((amount) => refund(client, amount)));
    expect(world.reached()).toEqual(Array(7).fill({ amount: 5 }));
    expect(results.filter(({ isError }) => !isError)).toHaveLength(7);
  },
);

test("each session has its own count, and a change of persona and back keeps it", async () => {
  const permissions = { allowed_tools: [{ ...REFUNDS, max_calls: 1 }] };
  const world = setUp(permissions);
  const [first, second] = [
    await clientOn(await WAYS.http(world)),
    await clientOn(await WAYS.http(world)),
  ];
  await refund(first, 1);
  for (const keys of [{ allowed_tools: [] }, permissions])
    world.gateway.setPersona({ policy: policyOf(permit(keys), world.root) });
  await refund(first, 2);
  await refund(second, 3);
  expect(world.reached()).toEqual([{ amount: 1 }, { amount: 3 }]);
});

test("an approval that a change of persona has made stale uses up no call", async () => {
  const allowed_tools = [{ ...REFUNDS, max_calls: 1 }];
  const ask = [{ rule: "mcp__billing__refund", when: { amount: 1 } }];
  const world = setUp({});
  const use = (keys) => world.gateway.setPersona({ policy: policyOf(permit(keys), world.root) });
  // The call must need the counted allow, so the ask may not grant it.
  const policy = policyOf(permit({ allowed_tools, ask }), world.root);
  const lists = policy.persona.allow.map((list) => ({ ...list, grantsAsks: false }));
  world.gateway.setPersona({ policy: createPolicy({ ...policy.persona, allow: lists }) });
  const client = await clientOn(await inMemory(world), { elicitation: {} });
  client.setRequestHandler(ElicitRequestSchema, () => {
    use({ allowed_tools });
    return { action: "accept", content: {} };
  });
  await refund(client, 1);
  await refund(client, 2);
  expect(world.reached()).toEqual([{ amount: 1 }]);
});

test("a browser is held to a deny on a host", async () => {
  const world = setUp({
    allowed_tools: ["mcp__billing"],
    deny: [{ rule: "WebFetch(domain:example.com)", except: ["docs.example.com"] }],
  });
  const client = await clientOn(await inMemory(world));
  for (const url of ["https://example.com/", "www.example.com", "https://docs.example.com/"])
    await client.callTool({ name: "browser_navigate", arguments: { url } });
  expect(world.reached()).toEqual([{ url: "https://docs.example.com/" }]);
});

test("the memory server's relations are no paths, and are held to `when`", async () => {
  const deny = [
    "Read(secrets/**)",
    { rule: "mcp__memory__*", when: { "relations.to": "payroll" } },
  ];
  const s = await connect("memory", permit({ allowed_tools: ["mcp__memory"], deny }));
  const entities = ["a", "secrets", "payroll"].map((name) => ({
    name,
    entityType: "t",
    observations: [],
  }));
  await s.call("create_entities", { entities });
  for (const to of ["secrets", "payroll"])
    await s.call("create_relations", { relations: [{ from: "a", to, relationType: "knows" }] });
  expect(s.read("memory.jsonl").match(/"to":"\w+"/g)).toEqual(['"to":"secrets"']);
  expect(s.warnings).toEqual([]);
});

test("a tool whose deny misspells an argument is refused, with the cure, and the others work", async () => {
  const deny = [{ rule: "mcp__memory__*", when: { entityName: "Oslo" } }];
  const s = await connect("memory", permit({ allowed_tools: ["mcp__memory"], deny }));
  const { text } = await s.call("delete_entities", { entityNames: ["Oslo"] });
  await s.call("read_graph");
  expect(text).toContain('Did you mean "entityNames"?');
  expect(s.received("tools/call").map(({ params }) => params.name)).toEqual(["read_graph"]);
  expect(s.warnings).toMatchObject([{ code: "unknown-argument", file: "PERSONA.md", line: 3 }]);
});
