// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config's own syntax
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { gatewayOf } from "../../test/many-servers.js";
import { project, SERVERS } from "../../test/session.js";
import { loadServers } from "./load-servers.js";

const ENV = { HOME: "/home/me", KEY: "k", MCP_INPUT_API_KEY: "typed" };
const url = "https://a.test/mcp";
function load(path, content, root = project()) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content));
  writeFileSync(join(root, "keys.env"), '\uFEFFA="one two"\r\nB=file\r\n');
  return loadServers(join(root, path), ENV, { root });
}

test("VS Code", () => {
  const root = project();
  const text = `{ // Ours
    "inputs": [{ "id": "api-key" }, { "id": "port", "default": "80" }],
    "servers": { "My Files": { "type": "stdio", "command": "\${userHome}\${/}x", /* here */
      "args": ["\${workspaceFolder}", "\${input:api-key}", "\${input:port}", "a//b",],
      "envFile": "\${workspaceFolder}/keys.env", "env": { "B": "\${env:KEY}", "C": null },
  }}}`;
  expect(load(".vscode/mcp.json", text, root)).toStrictEqual({
    My_Files: {
      command: "/home/me/x",
      args: [root, "typed", "80", "a//b"],
      env: { A: "one two", B: "k", C: undefined },
      cwd: root,
      writtenName: "My Files",
    },
  });
});

test("Codex, which fills in no variables", () => {
  const text = `model = "m"
[mcp_servers.a]
command = "sh"
args = ["\${X}"]
env_vars = ["KEY"]
tool_timeout_sec = 1.5
[mcp_servers.b]
url = "${url}"
bearer_token_env_var = "KEY"
http_headers = { One = "1" }
env_http_headers = { Two = "KEY", Three = "UNSET" }
scopes = ["read"]
oauth.client_id = "id"`;
  expect(load(".codex/config.toml", text)).toEqual({
    a: { command: "sh", args: ["${X}"], env: { KEY: "k" }, callTimeoutMs: 1500 },
    b: {
      url,
      headers: { One: "1", Two: "k", Authorization: "Bearer k" },
      oauth: { clientId: "id", scopes: ["read"] },
    },
  });
  expect(() => load("c.toml", "\nkey = s3cret")).toThrow(
    /toml:2: error: The file is not TOML[^3]*$/,
  );
});

test.each([
  [".gemini/settings.json", { command: "x", args: ["$KEY", "$NO"] }, { args: ["k", "$NO"] }],
  ["s.json", { httpUrl: url, headers: { a: "$KEY" } }, { url, headers: { a: "k" } }],
  ["mcp-config.json", { type: "local", command: "x", env: { A: "$KEY" } }, { env: { A: "k" } }],
  [
    "s.json",
    { command: "x", env: { A: "$KEY" }, timeout: 5000 },
    { env: { A: "$KEY" }, callTimeoutMs: 5000 },
  ],
  [".cursor/mcp.json", { command: "x", envFile: "keys.env" }, { env: { B: "file" } }],
  [
    "mcp_config.json",
    { serverUrl: url, headers: { a: "${file:README.md}" } },
    { headers: { a: "Hello" } },
  ],
  [
    "s.json",
    { url, auth: { CLIENT_ID: "i", CLIENT_SECRET: "${env:KEY}" } },
    { oauth: { clientId: "i", clientSecret: "k" } },
  ],
  [
    ".mcp.json",
    { url, oauth: { scopes: "a b", callbackPort: 81 } },
    { oauth: { scopes: ["a", "b"], callbackPort: 81 } },
  ],
  [
    "s.json",
    { url, oauth: { redirectUri: "http://localhost:7777/cb" } },
    { oauth: { callbackPort: 7777 } },
  ],
  ["s.json", { url, oauthClientId: "i" }, { oauth: { clientId: "i" } }],
])("%s: %j", (path, a, wanted) => {
  expect(load(path, { mcpServers: { a } }).a).toMatchObject(wanted);
});

test("~/.claude.json gives the user's servers and this project's", () => {
  const root = project();
  const [user, own] = [{ command: "user" }, { command: "own" }];
  const projects = {
    [root]: { mcpServers: { b: own }, disabledMcpServers: ["c"] },
    "/other": { mcpServers: { d: own } },
  };
  const servers = load(
    ".claude.json",
    { mcpServers: { a: user, b: user, c: user }, projects },
    root,
  );
  expect(Object.values(servers).map(({ command }) => command)).toEqual(["user", "own"]);
});

test.each([
  { mcp: { allowed: ["a"] } },
  { mcp: { allowed: [], excluded: ["b"] } },
  { allowMCPServers: ["a"] },
  { excludeMCPServers: ["b"] },
  { allowedMcpServers: [{ serverName: "a" }] },
  { deniedMcpServers: [{ serverName: "b" }] },
])("%j leaves a server out", (settings) => {
  const mcpServers = { a: { command: "x" }, b: { command: "x" } };
  expect(Object.keys(load("s.json", { mcpServers, ...settings }))).toEqual(["a"]);
});

const ONLY_ECHO = [{ key: expect.any(String), only: ["echo"] }];
const NO_PURGE = [{ key: expect.any(String), except: ["purge"] }];
test.each([
  [{ tools: ["echo"] }, {}, ONLY_ECHO],
  [{ enabled_tools: ["echo"] }, {}, ONLY_ECHO],
  [{ includeTools: ["echo(text)"] }, {}, ONLY_ECHO],
  [{ tools: [] }, {}, [{ key: "tools", only: [] }]],
  [{ tools: ["*"], disabledTools: [], alwaysAllow: ["echo"] }, {}, undefined],
  [{ disabled_tools: ["purge"] }, {}, NO_PURGE],
  [{ disabledTools: ["purge"] }, {}, NO_PURGE],
  [{ excludeTools: ["purge"] }, {}, NO_PURGE],
  [{ tools: { purge: { enabled: false }, echo: { approval_mode: "approve" } } }, {}, NO_PURGE],
  [{}, { tools: { exclude: ["mcp_a_purge"] } }, NO_PURGE],
  [{}, { excludeTools: ["a__purge"] }, NO_PURGE],
  [{}, { permissions: { deny: ["mcp__a__purge", "mcp__b", "Bash"] } }, NO_PURGE],
])("the limit of %j in %j", (entry, settings, limits) => {
  const mcpServers = { a: { command: "x", ...entry } };
  expect(load("s.json", { mcpServers, ...settings }).a.toolLimits).toEqual(limits);
});

test("a gateway keeps to the limits, reports bad entries and serves the rest", async () => {
  const notes = { command: process.execPath, args: SERVERS.notes, cwd: "${workspaceFolder}" };
  const loaded = load("s.json", {
    mcpServers: {
      "my notes": { ...notes, tools: ["echo", "purge", "fill"], disabledTools: ["purge"] },
      "my  notes": notes,
      boxed: { ...notes, sandboxEnabled: true },
    },
  });
  const g = gatewayOf(
    {},
    "permissions: { allowed_tools: [mcp__my_notes], deny: [mcp__my-notes__fill, mcp__my_note__echo] }",
    {
      servers: loaded,
    },
  );
  const { tools, call } = await g.enter();
  expect(await tools()).toEqual(["my_notes__echo"]);
  expect(await call("my_notes__purge")).toContain('left out by "disabledTools"');
  expect(await call("my_notes__get_note")).toContain('left out by "tools"');
  expect(await call("my_notes__fill", { bytes: 1 })).toContain("Write mcp__my_notes__fill");
  expect(await call("my_notes__echo", { text: "hi" })).toBe("hi");
  const said = g.warnings.map(({ message }) => message).join("\n");
  expect(said).toMatch(/"boxed" is limited by "sandboxEnabled".*s\.json:1/);
  expect(said).toContain('"my  notes" has no name of its own');
  expect(said).toContain("Did you mean mcp__my_notes__echo?");
});
