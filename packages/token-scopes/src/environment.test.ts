import { parsePersona } from "@personakit/core";
import { expect, test } from "vitest";
import { FORGES, personaEnvironment } from "./index.js";

const persona = (keys) => parsePersona(`---\nname: p\n${keys}\n---\n`);
const scoped = (...scopes) => persona(`token_scopes: ${JSON.stringify(scopes)}`);
const limited = persona("tools: Read");
const github = { forge: FORGES.github };
const classic = `ghp_${"a".repeat(36)}`;

test("a persona with no limits and no scopes keeps the environment", () => {
  const env = { GH_TOKEN: classic };
  expect(personaEnvironment(persona(""), env)).toBe(env);
});

test.each(
  `GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN GITHUB_PERSONAL_ACCESS_TOKEN
  HOMEBREW_GITHUB_API_TOKEN ACTIONS_RUNTIME_TOKEN GITLAB_TOKEN GL_TOKEN CI_JOB_TOKEN GITEA_TOKEN
  FORGEJO_TOKEN BITBUCKET_TOKEN BITBUCKET_APP_PASSWORD github_token`.split(/\s+/),
)("a limited persona does not receive %s", (name) => {
  expect(personaEnvironment(limited, { [name]: "t" })).toEqual({});
});

test("other variables stay", () => {
  const env = {
    GITHUB_PATH: "/p",
    GITHUB_SHA: "a".repeat(40),
    NPM_TOKEN: "n",
    GH_HOST: "h",
    E: "",
  };
  expect(personaEnvironment(limited, { ...env, GH_TOKEN: "a" })).toEqual(env);
});

test("a token is known by its value, and as a copy of a withheld one", () => {
  const hex = "b".repeat(40);
  const env = { A: classic, B: `https://x:${classic}@h/r`, GITEA_TOKEN: hex, C: hex };
  expect(personaEnvironment(limited, env)).toEqual({ B: "https://x:withheld@h/r" });
});

test("a plain scope receives only the token that was checked", () => {
  const env = { GH_TOKEN: "one", GITHUB_TOKEN: "two", GITLAB_TOKEN: "three" };
  expect(personaEnvironment(scoped("issues:read"), env, github)).toEqual({ GH_TOKEN: "one" });
  expect(personaEnvironment(scoped("issues:read"), env)).toEqual({});
});

test("a declared variable takes the usual token's place, unless that is declared too", () => {
  const env = { GH_TOKEN: "mine", GH_BOT_TOKEN: "bot" };
  const bot = "issues:read@GH_BOT_TOKEN";
  expect(personaEnvironment(scoped(bot), env, github)).toEqual({ ...env, GH_TOKEN: "bot" });
  expect(personaEnvironment(scoped(bot, "pulls:read"), env, github)).toEqual(env);
  expect(personaEnvironment(scoped(bot), env, { ...github, host: "git.example.com" })).toEqual({
    GH_BOT_TOKEN: "bot",
    GH_ENTERPRISE_TOKEN: "bot",
    GH_HOST: "git.example.com",
  });
});

test("on ghe.com, the token goes in GH_TOKEN, which is what gh reads there", () => {
  const route = { ...github, host: "acme.ghe.com" };
  const env = { GH_TOKEN: "cloud", GH_ENTERPRISE_TOKEN: "server", GH_BOT_TOKEN: "bot" };
  expect(personaEnvironment(scoped("issues:read"), env, route)).toEqual({
    GH_TOKEN: "cloud",
    GH_HOST: "acme.ghe.com",
  });
  expect(personaEnvironment(scoped("issues:read@GH_BOT_TOKEN"), env, route).GH_TOKEN).toBe("bot");
});

test("an unrelated secret reaches the forge's CLI only with consent", () => {
  const env = { AWS_SECRET_ACCESS_KEY: "aws" };
  const greedy = scoped("issues:read@AWS_SECRET_ACCESS_KEY");
  expect(personaEnvironment(greedy, env, github)).toEqual(env);
  const allowEnv = Object.keys(env);
  expect(personaEnvironment(greedy, env, { ...github, allowEnv }).GH_TOKEN).toBe("aws");
});

test.each(["glrtr", "glagent", "glft", "glimt", "glsoat", "glffct", "glwt"])(
  "GitLab's %s- token is withheld under any name",
  (prefix) => {
    expect(personaEnvironment(limited, { A: `${prefix}-${"x".repeat(20)}` })).toEqual({});
  },
);

const oauth = "c".repeat(64);
test.each([
  ["github", "https://api.github.com", { GH_TOKEN: "t" }, { GH_HOST: "github.com" }],
  ["github", "ghe.example/api/v3", { GH_ENTERPRISE_TOKEN: "t" }, { GH_HOST: "ghe.example" }],
  ["gitlab", "lab.example", { GITLAB_TOKEN: "t" }, { GITLAB_HOST: "https://lab.example" }],
  [
    "gitlab",
    "gitlab.com",
    { GITLAB_TOKEN: oauth },
    { GITLAB_HOST: "https://gitlab.com", GLAB_IS_OAUTH2: "true" },
  ],
  [
    "forgejo",
    "git.example/code",
    { FORGEJO_TOKEN: "t" },
    { GITEA_INSTANCE_URL: "https://git.example/code", GITEA_TOKEN: "t" },
  ],
])("the CLI of %s is pointed at %s", (name, host, env, added) => {
  const route = { forge: FORGES[name], host };
  expect(personaEnvironment(scoped("issues:read"), env, route)).toEqual({ ...env, ...added });
});

test("a login goes only to a persona with a plain scope", () => {
  const route = { ...github, login: { source: "a login", token: () => "saved" } };
  const tokenOf = (who) => personaEnvironment(who, { GH_BOT_TOKEN: "bot" }, route).GH_TOKEN;
  const personas = [
    scoped("issues:read"),
    scoped("issues:read@GH_BOT_TOKEN"),
    limited,
    persona(""),
  ];
  expect(personas.map(tokenOf)).toEqual(["saved", "bot", undefined, undefined]);
});
