import { expect, test } from "vitest";
import { withholdSecrets } from "./secret-variables.js";

const keptOf = (env, passes = []) => withholdSecrets(env, (name) => passes.includes(name)).env;

test.each(
  `ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY
  NPM_TOKEN npm_config__authToken STRIPE_KEY PGPASSWORD MYSQL_PWD DATABASE_URL TEST_DATABASE_URL SENTRY_DSN
  SLACK_WEBHOOK_URL AZURE_STORAGE_CONNECTION_STRING ANTHROPIC_CUSTOM_HEADERS BW_SESSION myApiKey
  SSHPASS DB_PW GITHUB_OAUTH ENCRYPTIONKEY`.split(/\s+/),
)("%s is withheld", (name) => {
  expect(keptOf({ [name]: "value" })).toEqual({});
});

test.each(
  `PATH PWD OLDPWD HOME GIT_AUTHOR_NAME GIT_CONFIG_KEY_0 XDG_SESSION_ID MAX_THINKING_TOKENS KEYBOARD_LAYOUT
  TOKENIZERS_PARALLELISM NEXT_PUBLIC_API_KEY SSL_KEY_FILE SSH_AUTH_SOCK NODE_OPTIONS API_URL
  SORT_KEY NEXTAUTH_URL AUTH_URL`.split(/\s+/),
)("%s is kept", (name) => {
  expect(keptOf({ [name]: "value" })).toEqual({ [name]: "value" });
});

test("a secret is known by its look, and inside another value", () => {
  const key = "0123456789abcdef";
  const env = {
    A: `sk-${"a".repeat(30)}`,
    B: "-----BEGIN PRIVATE KEY-----",
    C: "-Ddb.password=x",
    D: "jdbc:mysql://db/app?user=me&password=x",
    MY_KEY: key,
    OPTIONS: `--key=${key}`,
    GIT_CONFIG_VALUE_0: key,
  };
  expect(keptOf(env)).toEqual({ GIT_CONFIG_VALUE_0: "" });
  expect(keptOf(env, ["MY_KEY"])).toMatchObject({ MY_KEY: key, OPTIONS: env.OPTIONS });
});

test("a URL loses its login, unless it is the user's proxy", () => {
  const url = "https://me:word@example.com/simple";
  expect(keptOf({ PIP_INDEX_URL: url, HTTPS_PROXY: url })).toEqual({
    PIP_INDEX_URL: "https://example.com/simple",
    HTTPS_PROXY: url,
  });
});
