// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config's own syntax
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { loadServers } from "./load-servers.js";

const folder = mkdtempSync(join(tmpdir(), "personakit-config-"));
const file = join(folder, "servers.json");
symlinkSync(file, join(folder, "link.json"));
afterAll(() => rmSync(folder, { recursive: true }));

const json = (mcpServers) => JSON.stringify({ mcpServers }, null, 2);
function load(text, env = {}) {
  writeFileSync(file, text);
  return loadServers(file, env);
}

test("reads both kinds of server, with variables, from a file with BOM and CRLF", () => {
  const text = json({
    fs: { command: "${BIN}", args: ["${A:-x}", "${EMPTY:-y}", "$B"], env: { N: 1, K: "${KEY}" } },
    web: { type: "streamable-http", url: "https://a.test/mcp", headers: { k: "Bearer ${KEY}" } },
    off: { type: "sse", url: "${UNSET}", disabled: true },
  });
  const env = { BIN: "node", EMPTY: "", KEY: "$&${BIN}" };
  expect(load(`\uFEFF${text.replaceAll("\n", "\r\n")}`, env)).toEqual({
    fs: { command: "node", args: ["x", "y", "$B"], env: { N: "1", K: "$&${BIN}" } },
    web: { url: "https://a.test/mcp", headers: { k: "Bearer $&${BIN}" } },
  });
});

test.each([
  [json({ a: { command: "x", env: { K: "s3cret${KEY}" } } }), /json:3: .*variable KEY/],
  [json({ a: { command: "${toString}" } }), /variable toString/],
  [json({ a: { command: "${command:s3cret}" } }), /Write \$\{VAR\}/],
  [json({ a: { type: "SSE", url: "https://a.test/s3cret" } }), /uses SSE/],
  [json({ "!": { command: "x" } }), /"!" has no name/],
  [json({ a: { command: "${input:key}" } }), /variable MCP_INPUT_KEY/],
  [json({ a: { command: "x", envFile: "absent.env" } }), /absent\.env/],
  [json({ a: { url: "https://a.test", bearer_token_env_var: "s3cret" } }), /bearer_token_env_var/],
  [json({ a: { command: "persona", args: ["mcp", "p", "--config", file] } }), /is this gateway/],
  [json({ a: { command: "p", args: ["mcp", "--config=link.json"], cwd: folder } }), /this gateway/],
  [json({ a: { command: "x", url: "https://a.test" } }), /either "command"/],
  [json({ a: { command: "x", args: "s3cret" } }), /"args" must be a list/],
  [json({ a: { command: "x", env: ["s3cret"] } }), /"env" must be an object/],
  [json({ a: { command: "x", disabled: "true" } }), /true or false/],
  [json({ a: { command: "x", disabledTools: "rm" } }), /must be a list/],
  [json({ a: { command: "x", blockedTools: ["rm"] } }), /limited by "blockedTools"/],
  [json({ a: { command: "x", tools: { rm: { approval_mode: "prompt" } } } }), /as an "ask"/],
  [json({ a: { command: "x", default_tools_approval_mode: "writes" } }), /as an "ask"/],
  [json({ a: { url: "a.test/s3cret" } }), /https:\/\/ url/],
  [json({ a: { url: "https://me:s3cret@a.test" } }), /credentials in its url/],
  [json({ a: { url: "https://a.test", headers: { k: "s3cret\nx: y" } } }), /line break/],
  [json({}), /No server is enabled/],
  ['{"mcpServers": {"a": s3cret}}', /not JSON/],
  ['{\n"mcpServers": {},\n!}', /json:3: .*not JSON/],
  ["[]", /no "mcpServers"/],
])("a bad file is explained without its secrets (%#)", (text, message) => {
  expect(() => load(text)).toThrow(message);
  expect(() => load(text)).not.toThrow(/s3cret/);
});

test("a gateway over another file is an ordinary server", () => {
  const inner = { command: "persona", args: ["mcp", "p", "--config", "other.json"] };
  expect(load(json({ inner }))).toMatchObject({ inner });
});
