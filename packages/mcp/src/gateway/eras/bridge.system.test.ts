import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { clientOf, desk, deskCommand, deskGateway, stdioTo } from "../../../test/eras.js";
import { eventually, SERVERS } from "../../../test/session.js";
import { createGateway } from "../../index.js";

const open = (client, server, d = desk()) =>
  clientOf(client, stdioTo(deskGateway(d, deskCommand(server, d.file))));

test.each(["1.x", "2 pinned"])("a %s client has all of a modern server", async (kind) => {
  const { client, call } = await open(kind, "2 strict");
  const heard = [];
  client.fallbackNotificationHandler = async ({ method }) => void heard.push(method.slice(14));
  const uri = "desk://card";
  expect((await client.readResource({ uri })).contents[0].text).toBe("Ada");
  const { structuredContent } = await client.callTool({ name: "count" });
  expect(structuredContent).toEqual(kind === "1.x" ? { result: [1, 2] } : [1, 2]);
  if (kind === "1.x") await client.subscribeResource({ uri });
  else await client.listen({ toolsListChanged: true, resourceSubscriptions: [uri] });
  await call("touch");
  await eventually(() => expect(heard.sort()).toEqual(["resources/updated", "tools/list_changed"]));
  expect(await call("fresh")).toBe("fresh");
});

test("a modern client's subscription leaves out a file that the persona may not read", async () => {
  const d = desk('permissions: { allowed_tools: [mcp__desk, Read], deny: ["Read(.env)"] }');
  const gateway = deskGateway(d, { command: process.execPath, args: SERVERS.notes, cwd: d.root });
  const { client } = await clientOf("2 pinned", stdioTo(gateway));
  const uris = [".env", "README.md"].map((name) => pathToFileURL(`${d.root}/${name}`).href);
  const { honoredFilter } = await client.listen({ resourceSubscriptions: uris });
  expect(honoredFilter.resourceSubscriptions).toEqual([uris[1]]);
});

test("the filesystem server gets a modern client's roots before its first call", async () => {
  const { policy, root } = desk("");
  const fs = { command: process.execPath, args: [SERVERS.fs[0]] };
  const gateway = createGateway({ policy, servers: { fs } });
  const { client } = await clientOf("2 pinned", stdioTo(gateway), { roots: {} });
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
  await client.listTools();
  await eventually(async () => {
    const read = await client.callTool({
      name: "read_text_file",
      arguments: { path: "README.md" },
    });
    expect(read.content[0].text).toBe("Hello");
  });
  await gateway.close();
});

test("a legacy server that exits at a modern request is started again, as legacy", async () => {
  const d = desk();
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const gateway = deskGateway(d, deskCommand("1.x strict", d.file), { onWarning });
  const { call } = await clientOf("2 pinned", stdioTo(gateway));
  expect([await call("read"), warnings]).toEqual(["read", []]);
});

test.each([
  ["1.x", "1.x"],
  ["2 pinned", "2 strict"],
])(
  "for a %s client, a %s server that keeps exiting is started ever later",
  async (kind, server) => {
    const { client, call } = await open(kind, server);
    await expect(call("crash")).rejects.toThrow("exited with code 3");
    expect(await call("read")).toBe("read");
    await expect(call("crash")).rejects.toThrow("exited with code 3");
    await expect(call("greet")).rejects.toThrow("started again for a call after 1 s");
    await eventually(async () => expect(await call("greet")).toBe("greet Ada"));
    expect((await client.listTools()).tools.length).toBeGreaterThan(0);
  },
);
