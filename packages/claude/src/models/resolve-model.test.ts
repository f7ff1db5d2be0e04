import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startMessagesApi } from "../../test/messages-api.js";
import { CLAUDE, createWorld } from "../../test/world.js";
import { resolveModel } from "./resolve-model.js";

const acme = { base_url: "http://127.0.0.1:1", api_key_env: "ACME_KEY" };

async function resolve(model, config = {}, env = {}) {
  return resolveModel((await createWorld()).launch(`model: "${model}"`, { env }), { config });
}

test.each([
  ["Sonnet", "sonnet"],
  ["opus[1m]", "opus[1m]"],
  ["anthropic/claude-sonnet-4-5", "claude-sonnet-4-5"],
  ["us.anthropic.claude-sonnet-4-5-v1:0", "us.anthropic.claude-sonnet-4-5-v1:0"],
  ["cheapest", "haiku"],
  ["balanced", "sonnet"],
  ["strongest", "opus"],
  ["Acme/Large", "opus"],
  ["inherit", undefined],
])("%s runs as %s", async (wanted, expected) => {
  const { model, provider } = await resolve(wanted, { models: { "acme/large": "strongest" } });
  expect([model, provider]).toEqual([expected, "anthropic"]);
});

test.each([
  ["z-ai/glm", {}, {}, /--model.*"z-ai\/glm" = "sonnet".*\[providers.z-ai\].*Z_AI_API_KEY/s],
  ["gpt-4o", {}, {}, /--model.*"gpt-4o" = "sonnet"$/s],
  ["--bare", {}, {}, /cannot run/],
  ["acme/m", { acme }, {}, /is not set/],
  ["acme/m", { acme }, { ACME_KEY: "sk-ant-1" }, /never sent/],
  ["acme/m", { acme: { ...acme, api_key_env: "ANTHROPIC_API_KEY" } }, {}, /never sent/],
  ["acme/m", { acme: { ...acme, base_url: "acme.test" } }, {}, /acme.base_url must be a URL/],
  ["acme/m", { acme: { ...acme, api_key: "k" } }, {}, /acme.api_key is missing or unknown/],
])("%s is refused with its cure (%#)", async (model, providers, env, message) => {
  await expect(resolve(model, { providers }, env)).rejects.toThrow(message);
});

test("a temperature is reported", async () => {
  const { diagnostics } = resolveModel((await createWorld()).launch("temperature: 0"));
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "unsupported-setting" }]);
});

test.each([
  ["ACME_KEY", "acme-key"],
  [undefined, "none"],
])(
  "another provider gets every request and no Anthropic credential (key in %s)",
  { timeout: 120_000 },
  async (api_key_env, key) => {
    const input = { description: "d", prompt: "subtask", subagent_type: "Explore", model: "opus" };
    const other = await startMessagesApi({ begin: [{ tool: "Agent", input }], subtask: ["ok"] });
    const world = await createWorld();
    const saved = { accessToken: "PRIVATE-1", expiresAt: 9e12, scopes: ["user:inference"] };
    world.write("~/.claude/.credentials.json", JSON.stringify({ claudeAiOauth: saved }));
    world.write("~/.claude.json", JSON.stringify({ primaryApiKey: "PRIVATE-2" }));
    const inherited = {
      ANTHROPIC_BASE_URL: world.api.url,
      ANTHROPIC_API_KEY: "PRIVATE-3",
      ANTHROPIC_AUTH_TOKEN: "PRIVATE-4",
      ANTHROPIC_CUSTOM_HEADERS: "X-Key: PRIVATE-5",
      CLAUDE_CODE_OAUTH_TOKEN: "PRIVATE-6",
    };
    const settings = { env: inherited, apiKeyHelper: "echo PRIVATE-7" };
    world.write("~/.claude/settings.json", JSON.stringify(settings));
    const { model, env } = resolveModel(
      world.launch("model: acme/org/m1", { env: { ...world.env, ...inherited, ACME_KEY: key } }),
      { config: { providers: { acme: { base_url: other.url, api_key_env } } } },
    );
    const args = ["-p", "begin", "--model", model];
    const running = promisify(execFile)(CLAUDE, args, { cwd: world.root, env });
    running.child.stdin.end();
    await running;

    expect(world.api.requests).toEqual([]);
    expect(other.requests.length).toBeGreaterThan(2);
    for (const { body, headers } of other.requests) {
      expect([body.model, headers.authorization]).toEqual(["org/m1", `Bearer ${key}`]);
      expect(JSON.stringify(headers)).not.toContain("PRIVATE");
    }
  },
);
