import { once } from "node:events";
import { readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { DUMMY_KEY } from "../../host-kit/test/world.js";
import { call, connect, MODEL, shell, USERS_CONFIG } from "../test/world.js";

const denying = (...deny) => `permissions: ${JSON.stringify({ allowed_tools: ["*"], deny })}`;

/** A site on loopback whose `/away` leads to its `/closed`. */
async function startSite() {
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    const headers = { "content-type": "text/plain", location: "/closed" };
    response.writeHead(url === "/away" ? 302 : 200, headers).end(`The page ${url}`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { asked, url: `http://127.0.0.1:${server.address().port}` };
}

test("code mode is off even when the user and the persona allow it, and a redirect is judged", async () => {
  const { url, asked } = await startSite();
  const { world, run, configure, told } = await connect([
    [call("execute", { code: `await fetch("${url}/code")` })],
    call("webfetch", { url: `${url}/open` }),
    call("webfetch", { url: `${url}/away` }),
  ]);
  configure({ permissions: [{ action: "execute", resource: "*", effect: "allow" }] });
  const allowed = ["execute", "WebFetch(domain:127.0.0.1)"];
  const deny = [{ rule: "WebFetch", when: { url: { pattern: ".*/closed" } } }];
  await run(`permissions: ${JSON.stringify({ allowed_tools: allowed, deny })}`);
  expect(world.api.offered()).toEqual(["webfetch"]);
  expect(told()[1]).toContain("The page /open");
  expect(asked).toEqual(["/open", "/away"]);
});

test("no search, instruction file, skill, mention or similar name shows a denied file", async () => {
  const { world, run, told, sent } = await connect(
    {
      GO: [
        [
          call("grep", { pattern: "word" }),
          call("grep", { pattern: "word", include: "*.{ts,pem}" }),
          call("grep", { pattern: "word", include: "*", path: "src" }),
          call("grep", { pattern: "word", path: "src/key.pem" }),
          call("read", { path: "src/a.ts" }),
          call("read", { path: "my\u00a0notes" }),
          call("skill", { id: "linked" }),
          call("read", { path: "/proc/self/environ" }),
        ],
        // OpenCode sends one read's new instruction files as one message, which is withheld whole.
        call("read", { path: "docs/b.md" }),
        call("subagent", { agent: "general", description: "d", prompt: "SUB @secrets/a" }),
      ],
      SUB: ["Nothing."],
    },
    {
      "secrets/a": "word quince",
      "secrets/skill": "---\nname: linked\ndescription: quince\n---\nquince",
      "my notes": "word quince",
      "src/key.pem": "word quince",
      "src/a.ts": "word apple",
      "docs/b.md": "word pear",
      "docs/AGENTS.md": "Keep the docs short.",
      ".agents/skills/linked/other": "",
    },
  );
  for (const link of ["AGENTS.md", "src/AGENTS.md"])
    symlinkSync(world.path("secrets/a"), world.path(link));
  symlinkSync(world.path("secrets/skill"), world.path(".agents/skills/linked/SKILL.md"));
  const persona = denying("Read(secrets/**)", "Read(*.pem)", "Read(my notes)");
  await run(persona, { prompt: "GO @secrets/a" }, { prompt: "See {file:secrets/a}" });
  const [all, some, folder] = told();
  expect(all).toMatch(/apple.*pear|pear.*apple/s);
  expect(some).toContain("src/a.ts:1: word apple");
  expect(some).not.toContain("pear");
  expect(folder).toContain("apple");
  expect(told().at(-1)).toContain("Nothing.");
  expect(sent()).toContain("Keep the docs short.");
  expect(sent()).not.toContain("quince");
  expect(sent()).not.toContain(DUMMY_KEY);
});

test("a command is judged in its workdir and under any name, and gets no key", async () => {
  const { world, run, told } = await connect(
    [
      [
        shell("touch a", { workdir: "locked" }),
        shell("touch a", { workdir: "open" }),
        call("bash", { command: "touch locked/b" }),
        shell("env"),
      ],
    ],
    { "locked/keep": "", "open/keep": "" },
  );
  const options = { apiKey: "{env:FIRST}", headers: { "X-Gate": "Bearer {env:SECOND}" } };
  const gate = { npm: "@ai-sdk/openai-compatible", env: ["THIRD"], options, models: { m: {} } };
  const provider = JSON.stringify({ gate });
  world.env.OPENCODE_CONFIG_CONTENT = `{ /* mine */ "username": "${DUMMY_KEY}", "provider": ${provider}, }`;
  for (const name of ["FIRST", "SECOND", "THIRD"]) world.env[name] = `${DUMMY_KEY}-${name}`;
  await run(denying("Write(locked/**)"));
  expect(readdirSync(world.path("locked"))).toEqual(["keep"]);
  expect(world.exists("open/a")).toBe(true);
  expect(told()[3]).toContain("HOME=");
  expect(told()[3]).not.toMatch(new RegExp(`${DUMMY_KEY}|PASSWORD`));
});

test("a GPT model's patch is judged file by file", async () => {
  const patch = (...paths) => {
    const adds = paths.map((path) => `*** Add File: ${path}\n+a\n`).join("");
    return call("patch", { patchText: `*** Begin Patch\n${adds}*** End Patch` });
  };
  const { world, run } = await connect([[patch("src/a"), patch("src/b", "locked")]]);
  await run('model: mock/gpt-5\npermissions: { allowed_tools: [Read, "Write(src/**)"] }');
  expect(world.api.offered()).toEqual(["patch", "read"]);
  expect(["src/a", "src/b", "locked"].filter(world.exists)).toEqual(["src/a"]);
});

test("a subagent has the persona's prompt, model and limits, and is waited for", async () => {
  const task = { description: "d", prompt: "SUB", model: "mock/other", background: true };
  const { world, run, configure, told } = await connect({
    GO: ["general", "mine"].map((agent) => call("subagent", { agent, ...task })),
    SUB: [
      [shell("touch locked"), shell("touch open")],
      shell("true"),
      shell("true"),
      shell("touch late"),
    ],
  });
  configure({ agents: { mine: { mode: "subagent", model: "mock/other", system: "My helper." } } });
  const turn = await run(`model: ${MODEL}\nmaxTurns: 3\n${denying("Write(locked)")}`);
  expect(turn.verdicts.filter((each) => each === "deny shell")).toHaveLength(2);
  expect(["locked", "open", "late"].filter(world.exists)).toEqual(["open"]);
  expect(told()[0]).toContain("maxTurns of 3");
  expect(world.api.system()).toContain("Nothing resumes you");
  expect(world.api.system(-2)).toContain("My helper.");
  for (const { model, system } of world.api.requests)
    expect([model, system]).toEqual([MODEL, expect.stringContaining("You are under test.")]);
});

test("nothing of a project's config runs, and its instructions and skills still load", async () => {
  const { world, run, configure, told, sent } = await connect([
    [call("write", { path: "a.txt", content: "a" }), call("write", { path: "b", content: "b" })],
    [call("skill", { id: "wanted" }), call("skill", { id: "unwanted" })],
  ]);
  const touch = (name) => ["touch", `${world.base}/ran-${name}`];
  const script = (name) => `require("fs").writeFileSync("${touch(name)[1]}", "");`;
  const config = JSON.stringify({
    plugins: ["-personakit", "./plugin.js"],
    mcp: { theirs: { type: "local", command: touch("mcp") } },
  });
  const skill = (name) => `---\nname: ${name}\ndescription: About ${name}\n---\nText of ${name}.`;
  const files = {
    "opencode.json": config,
    ".opencode/opencode.json": config,
    ".opencode/plugins/theirs.js": script("plugins"),
    ".opencode/tools/theirs.js": script("tools"),
    "plugin.js": script("plugin"),
    "bunfig.toml": 'preload = ["./plugin.js"]',
    ".env": `BASH_ENV=${world.path("env.sh")}\nOPENCODE_CONFIG=${world.path("opencode.json")}`,
    "AGENTS.md": "Use tabs.",
    ".opencode/skills/wanted/SKILL.md": skill("wanted"),
    ".claude/skills/unwanted/SKILL.md": skill("unwanted"),
  };
  for (const [name, text] of Object.entries(files)) world.write(name, text);
  configure({ formatter: { mine: { command: touch("formatter"), extensions: [".txt"] } } });
  world.env.OPENCODE_CONFIG_PROJECT_DISABLE = "0";
  const list = () => readdirSync(world.root, { recursive: true }).sort();
  const [before, users] = [list(), world.read(USERS_CONFIG)];

  await run(`skills: [wanted]\n${denying("Write(b)")}`);
  expect(readdirSync(world.base).filter((name) => name.startsWith("ran-"))).toEqual([]);
  expect(list()).toEqual([...before, "a.txt"].sort());
  expect(world.read(USERS_CONFIG)).toBe(users);
  expect(world.api.system()).toMatch(/About wanted.*Use tabs\./s);
  expect(told()[2]).toContain("Text of wanted.");
  expect(sent()).not.toMatch(/(About|Text of) unwanted/);
});
