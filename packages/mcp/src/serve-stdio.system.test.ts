import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { PersonaError } from "@personakit/core";
import { expect, test } from "vitest";
import {
  connectRaw,
  eventually,
  fixture,
  isRunning,
  policyOf,
  project,
  toolCall,
} from "../test/session.js";
import { serveStdio } from "./index.js";

const serve = (name, server) =>
  serveStdio({
    policy: policyOf("", project()),
    name,
    server,
    input: new PassThrough(),
    output: new PassThrough(),
  }).catch((error) => error);

test.each(["", "a__b", "a_", "_a", "a*", "a b", "a\n"])("%j cannot name a server", async (name) => {
  expect((await serve(name, { command: "no-such-server" })).code).toBe("server-name");
});

test("a server that cannot start is named", async () => {
  const error = await serve("my_notes-2", { command: "no-such-server" });
  expect(error).toBeInstanceOf(PersonaError);
  expect(error.message).toMatch(/my_notes-2 could not start \(ENOENT\).*no-such-server/);
});

test("a crash fails every running call, and the next call starts the server again", async () => {
  const s = await connectRaw("notes");
  s.send(toolCall(1, "hang"), toolCall(2, "crash"));
  for (const id of [1, 2]) expect((await s.answer(id)).error.message).toContain("code 3");
  s.send(toolCall(3, "get_note"));
  expect((await s.answer(3)).result.content[0].text).toBe("note");
  expect(s.warnings.map(({ code }) => code)).toEqual(["server-exit"]);
});

test("a client that closes gets its last answers, and a stubborn grandchild is ended", async () => {
  const s = await connectRaw("notes", "", ["--stubborn"]);
  const pid = Number(s.read("server.pid"));
  expect(isRunning(pid)).toBe(true);
  s.input.end(JSON.stringify({ jsonrpc: "2.0", ...toolCall(1, "get_note") }));
  await s.done;
  expect((await s.answer(1)).result.content[0].text).toBe("note");
  await eventually(() => expect(isRunning(pid)).toBe(false));
});

test.each(["SIGTERM", "SIGINT", "SIGKILL"])("no grandchild outlives %s", async (signal) => {
  const cwd = project();
  const server = [fixture("tap.mjs"), "log", fixture("notes-server.mjs"), "--stubborn"];
  const gateway = spawn(process.execPath, [fixture("gateway-process.mjs"), ...server], { cwd });
  const params = { capabilities: {}, clientInfo: { name: "test", version: "1" } };
  gateway.stdin.write(
    `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
  );
  await once(gateway.stdout, "data");
  const pid = Number(readFileSync(join(cwd, "server.pid"), "utf8"));
  expect(isRunning(pid)).toBe(true);
  gateway.kill(signal);
  const [code] = await once(gateway, "exit");
  expect(code).toBe(signal === "SIGKILL" ? null : 0);
  await eventually(() => expect(isRunning(pid)).toBe(false));
});
