import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, test } from "vitest";
import { clientOf, desk, deskCommand, deskGateway, stdioTo } from "../../../test/eras.js";
import { eventually, policyOf, SERVERS } from "../../../test/session.js";

const YES = { action: "accept", content: { name: "Ada" } };

async function open(d, server, options) {
  const warnings = [];
  const onWarning = ({ code }) => warnings.push(code);
  const gateway = deskGateway(d, server, { onWarning, ...options });
  const session = await clientOf("1.x", stdioTo(gateway));
  const onQuestion = (answer) => session.client.setRequestHandler(ElicitRequestSchema, answer);
  const crash = () => expect(session.call("crash")).rejects.toThrow("exited");
  return { ...session, gateway, warnings, onQuestion, crash };
}

function fickle(d, tools) {
  const become = (list) => writeFileSync(join(d.root, "fickle.json"), JSON.stringify(list));
  become(tools);
  return { become, server: { command: process.execPath, args: SERVERS.fickle, cwd: d.root } };
}

test("an approved call starts a server that exited while the user thought", async () => {
  const d = desk();
  const { call, crash, onQuestion } = await open(d, deskCommand("2 strict", d.file));
  onQuestion(() => crash().then(() => YES));
  expect(await call("erase")).toBe("erase");
  expect(d.effects()).toEqual(["erase"]);
});

test("a modern server's question is withdrawn when it exits, and its call fails", async () => {
  const d = desk();
  const { client, call, crash, onQuestion } = await open(d, deskCommand("2 strict", d.file));
  const asked = new Promise((resolve) =>
    onQuestion((_, { signal }) => new Promise(() => resolve(signal))),
  );
  const greeting = client.callTool({ name: "greet" }, undefined, { timeout: 20_000 });
  const failed = expect(greeting).rejects.toThrow("The server desk exited");
  const signal = await asked;
  await crash();
  await failed;
  await eventually(() => expect(signal.aborted).toBe(true));
  expect(await call("read")).toBe("read");
});

test("a modern server gets no further round once the persona has lost it", async () => {
  const d = desk();
  const { call, gateway, onQuestion } = await open(d, deskCommand("2 strict", d.file));
  onQuestion(() => {
    gateway.setPersona({ policy: policyOf("permissions:\n  deny: [mcp__desk]", d.root) });
    return YES;
  });
  await expect(call("greet")).rejects.toThrow("no tools");
  expect(d.effects()).toEqual([]);
});

test("a server is started again with the environment of the persona in force", async () => {
  const d = desk("description: first");
  const { server } = fickle(d, [{ name: "crash" }]);
  const note = `data:text/javascript,import fs from "node:fs";fs.appendFileSync("effects",process.env.FOR+"\\n")`;
  const { client, crash, gateway } = await open(d, {
    ...server,
    args: ["--import", note, ...server.args],
    personaEnv: ({ description }) => ({ FOR: description }),
  });
  gateway.setPersona({ policy: policyOf("description: second", d.root) });
  await crash();
  await client.listTools();
  expect(d.effects()).toEqual(["first", "second"]);
});

test("the client hears when a server comes back with other tools", async () => {
  const d = desk("");
  const { server, become } = fickle(d, [{ name: "crash" }, { name: "old" }]);
  const { client, call, crash } = await open(d, server);
  const heard = [];
  client.fallbackNotificationHandler = async ({ method }) => void heard.push(method);
  await crash();
  become([{ name: "old" }, { name: "new" }]);
  await call("old");
  expect(heard).toContain("notifications/tools/list_changed");
  expect(readFileSync(join(d.root, "calls.txt"), "utf8")).toBe("old\n");
});

test("a server that cannot start is reported once for each cause", async () => {
  const d = desk("");
  const servers = {
    desk: deskCommand("1.x", d.file),
    bad: { command: "", problem: "The entry has no command." },
    gone: { command: join(d.root, "missing") },
  };
  const { client, warnings } = await open(d, undefined, { servers });
  await client.listTools();
  await client.listTools();
  expect(warnings.filter((code) => code === "server-start")).toHaveLength(2);
});
