import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { fixture, policyOf, project } from "../../test/session.js";
import { createGateway } from "../index.js";

test("a result too deep for a transport is an error, and the session goes on", async () => {
  const warnings = [];
  const gateway = createGateway({
    policy: policyOf("tools: [mcp__s]", project()),
    servers: { s: { command: process.execPath, args: [fixture("size-server.mjs")] } },
    onWarning: ({ code }) => warnings.push(code),
  });
  onTestFinished(() => gateway.close());
  const [near, far] = InMemoryTransport.createLinkedPair();
  const send = far.send.bind(far);
  far.send = async (message) => send(JSON.parse(JSON.stringify(message)));
  await gateway.connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  const nest = (depth) => client.callTool({ name: "nest", arguments: { depth } });
  await expect(nest(20_000)).rejects.toThrow("levels deep");
  expect(warnings).toEqual(["message-too-deep"]);
  expect((await nest(1)).structuredContent.a).toEqual([0]);
});
