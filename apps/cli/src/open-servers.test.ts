import { join } from "node:path";
import { parsePersona } from "@personakit/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { project } from "../test/cli.js";
import { openServers } from "./open-servers.js";

const LIMITED = "tools: [Read]";

test.each([
  [LIMITED, {}, []],
  [LIMITED, { env: { KEY: `\${GITLAB_TOKEN}` } }, ["KEY"]],
  [LIMITED, { args: ["run", "-e", "GITLAB_TOKEN"] }, ["GITLAB_TOKEN"]],
  ['token_scopes: ["issues:read@GH_TOKEN"]', {}, ["GH_TOKEN"]],
  ["", {}, ["GH_TOKEN", "GITLAB_TOKEN"]],
])("under %j, the entry %j gets %j", (yaml, entry, names) => {
  const mcpServers = { one: { command: "server", ...entry } };
  const { root } = project({ "servers.json": JSON.stringify({ mcpServers }) });
  vi.stubEnv("HOME", root).stubEnv("GH_TOKEN", "made-up-1").stubEnv("GITLAB_TOKEN", "made-up-2");
  onTestFinished(() => vi.unstubAllEnvs());
  const { one } = openServers([], { config: join(root, "servers.json"), root });
  const persona = parsePersona(`---\nname: p\n${yaml}\n---\nHi`);
  const env = { ...process.env, ...one.personaEnv(persona), ...one.env };
  const held = Object.keys(env).filter((name) => env[name]?.startsWith("made-up"));
  expect(held.sort()).toEqual(names);
});

test("a lone server keeps the environment, and takes --call-timeout", () => {
  expect(openServers(["server"], { name: "x", callTimeout: "600" })).toEqual({
    x: { command: "server", args: [], callTimeoutMs: 600_000 },
  });
  expect(() => openServers(["server"], { name: "x", callTimeout: "soon" })).toThrow("above 0");
});
