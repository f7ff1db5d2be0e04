import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createProject, DEV } from "../test/project.js";

const offline = (...allowed_domains) => ({ ...DEV, sandbox: { allowed_domains } });

async function serve(...address) {
  const server = createServer((_, response) => response.end("from the user's machine"));
  await once(server.listen(...address), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe("the network", () => {
  test("a server of one command answers the next, and ends with the run", async () => {
    const project = createProject({
      "server.js": 'require("http").createServer((_, r) => r.end("up")).listen(3000)',
    });
    const sandbox = project.open(offline());
    await sandbox.say(`nohup node server.js ${project.base} >/dev/null 2>&1 &`);
    await vi.waitFor(
      async () => expect(await sandbox.say("curl -s localhost:3000")).toBe("up"),
      20_000,
    );
    await sandbox.close();
    expect(spawnSync("pgrep", ["-f", `server.js ${project.base}`]).status).toBe(1);
  });

  test("a server on any loopback address is reached without the proxy", async () => {
    const project = createProject({
      "server.js": `const server = require("http").createServer((_, r) => r.end("up"));
        server.listen(3000, "127.0.0.2", () => require("child_process").exec(
          "curl -sS 127.0.0.2:3000", (_, said) => server.close(() => console.log(said))));`,
    });
    expect(await project.open(offline()).say("node server.js")).toBe("up");
  });

  test("a service of the user's is reachable only when it is named, also through the proxy", async () => {
    const [open, closed] = [await serve(0, "127.0.0.1"), await serve(0, "127.0.0.1")];
    const { say } = createProject().open(offline(`localhost:${open}`));
    expect(
      await say(`curl -sS localhost:${open}; curl -sS --noproxy '' -p 127.0.0.1:${open}`),
    ).toBe("from the user's machine".repeat(2));
    for (const flags of ["", "--noproxy ''", "--noproxy '' -p"]) {
      const told = await say(`curl -sS ${flags} 127.0.0.1:${closed}`);
      expect(told).not.toContain("from the user's");
      expect(told).toContain(`add "localhost:${closed}" to sandbox.allowed_domains`);
    }
  });

  test("another host is refused by the proxy, and cannot be reached around it", async () => {
    const { say, blocks } = createProject().open(offline());
    expect(await say("curl -sS https://one.invalid")).toContain("--allow-domain one.invalid");
    expect(
      await say(`node -e 'fetch("http://two.invalid").catch((e) => console.log(e.cause.message))'`),
    ).toContain("--allow-domain two.invalid");
    expect(blocks.map(({ decision }) => decision.rule)).toEqual(
      Array(2).fill("sandbox.allowed_domains"),
    );
    expect(
      await say(
        "tail -n +3 /proc/net/dev | cut -d: -f1 | grep -c -v -E 'lo|tun|sit|gre|erspan|vti'",
      ),
    ).toBe("0");
  });

  test("an allowed host is reached through the user's own proxy", async () => {
    const project = createProject();
    project.env.HTTP_PROXY = `http://127.0.0.1:${await serve(0, "127.0.0.1")}`;
    const { say } = project.open(offline("one.invalid"));
    expect(await say("curl -sS http://one.invalid/")).toBe("from the user's machine");
    expect(await say("getent hosts one.invalid")).toMatch(/^127\./);
  });

  test("with no limit it is unchanged, but the machine's sockets are out of reach", async () => {
    const project = createProject();
    const port = await serve(0, "127.0.0.1");
    await serve(project.path("~/engine.sock"));
    const { say } = project.open(DEV);
    expect(await say(`curl -sS localhost:${port}`)).toBe("from the user's machine");
    expect(await say("curl -sS --unix-socket ~/engine.sock localhost")).toMatch(/connect/);
    const own =
      'require("net").createServer((c) => c.end("own")).unref().listen("/tmp/s", () => require("net").connect("/tmp/s").pipe(process.stdout))';
    expect(await say(`node -e '${own}'`)).toBe("own");
  });

  test("the user's sockets may come and go during a run, and its own stay in reach", async () => {
    const project = createProject({
      "server.js": 'require("http").createServer((_, r) => r.end("own")).listen("own.sock")',
    });
    const early = createServer().listen(project.path("~/early.sock"));
    await once(early, "listening");
    const { say } = project.open(DEV);
    await say("node server.js >/dev/null 2>&1 & until [ -S own.sock ]; do sleep 0.05; done");
    await once(early.close(), "close");
    await serve(project.path("~/late.sock"));
    expect(await say("curl -sS --unix-socket own.sock localhost")).toBe("own");
    expect(await say("curl -sS --unix-socket ~/late.sock localhost")).toMatch(/connect/);
  });
});

describe.each([
  ["in the sandbox", {}],
  ["without it", { noSandbox: true }],
])("%s", (_, options) => {
  const SECRETS = {
    ANTHROPIC_API_KEY: "quince",
    DATABASE_URL: "postgres://quince/db",
    "npm_config_//a/:_authToken": "quince",
  };

  test("secrets are withheld, unless they are passed", async () => {
    const project = createProject();
    Object.assign(project.env, SECRETS, { TEST_KEY: "medlar", EDITOR: "vi" });
    const sandbox = project.open({ ...DEV, sandbox: { env: { pass: ["TEST_*"] } } }, options);
    const host = spawn(sandbox.shell(), ["-c", "env"], { cwd: project.root, env: project.env });
    for (const printed of [await text(host.stdout), await sandbox.say("env")]) {
      expect(printed).not.toContain("quince");
      expect(printed.split("\n")).toEqual(expect.arrayContaining(["TEST_KEY=medlar", "EDITOR=vi"]));
    }
    expect(await sandbox.say(": ${DATABASE_URL:?}")).toContain("sandbox.env.pass");
  });

  test("a host's shell gives the status, the folder and the arguments", async () => {
    const project = createProject({ "sub/a": "" });
    const sandbox = project.open(DEV, options);
    const start = (...args) =>
      spawn(sandbox.shell(), args, { cwd: project.path("sub"), env: project.env });
    const host = start("-c", 'printf "%s|" "$PWD" "$@"; exit 3', "-", "a b", "", "'\n");
    expect(await Promise.all([text(host.stdout), once(host, "exit")])).toEqual([
      `${project.path("sub")}|a b||'\n|`,
      [3, null],
    ]);
  });
});

test("env.set reaches commands, and no other process's variables can be read", async () => {
  const project = createProject();
  project.env.API_KEY = "quince";
  const { say } = project.open({ ...DEV, sandbox: { env: { set: { NODE_ENV: "test" } } } });
  const told = await say("echo $NODE_ENV; cat /proc/*/environ /proc/*/cmdline");
  expect(told).toMatch(/^test\n/);
  expect(told).not.toContain(project.env.API_KEY);
});

test("a program has no way to undo the mounts or to change the kernel's settings", async () => {
  const { say } = createProject().open(DEV);
  expect(
    await say(
      "unshare -Ur true 2>/dev/null || echo no; test -w /proc/sys/kernel/hostname || echo no; ls /proc/1/root/ 2>/dev/null || echo no",
    ),
  ).toBe("no\nno\nno");
});

test("a command cannot end the holder", async () => {
  const { say } = createProject().open(DEV);
  await say(
    'test "$(cat /proc/1/comm)" = bash && test "$(ls /proc | grep -c "^[0-9]")" -lt 9 && kill -9 1',
  );
  expect(await say("echo alive")).toBe("alive");
});

test("an abort kills the command, and closing leaves no folder", async () => {
  const project = createProject();
  const sandbox = project.open(DEV);
  expect((await sandbox.run("sleep 60", { signal: AbortSignal.timeout(500) })).status).toBe(137);
  await sandbox.close();
  expect(readdirSync(project.tmp)).toEqual([]);
});

test("ordinary output is not taken for a block, and a folder that cannot move is explained", async () => {
  const { say } = createProject({ "migrations/1.sql": "", "api/.env": "" }).open(offline());
  const lines = [
    "test_lookup tests.test_db ... ok",
    "ok 3 - retries on EPERM for migrations/1.sql",
  ];
  expect(await say(`echo '${lines.join("\n")}'`)).toBe(lines.join("\n"));
  expect(await say("mv api server")).toMatch(/api cannot be moved.*api\/\.env is hidden/);
});

test("a project that is the home folder keeps its credential stores hidden", async () => {
  const project = createProject({ "notes.md": "medlar" });
  project.env.HOME = project.root;
  for (const name of [".ssh/id", ".netrc", ".config/gh/hosts.yml"]) project.write(name, "quince");
  const told = await project.open(DEV).say("cat notes.md .ssh/id .netrc .config/gh/hosts.yml");
  expect([told.includes("medlar"), told.includes("quince")]).toEqual([true, false]);
});
