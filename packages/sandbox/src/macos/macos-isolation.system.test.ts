import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createProject, DEV } from "../../test/project.js";
import { allows } from "../../test/seatbelt.js";
import { openSandbox } from "../open-sandbox.js";
import { MacosIsolation } from "./macos-isolation.js";

/** The macOS sandbox without `sandbox-exec`: commands run unheld, and `may` asks the last profile. */
function open(project, keys) {
  let profile = "";
  async function startIsolation(context) {
    const isolation = await MacosIsolation.start(context, () => "");
    const wrap = isolation.wrap.bind(isolation);
    isolation.wrap = async (command) => {
      const wrapped = await wrap(command);
      expect([wrapped.argv.slice(0, 2), wrapped.env]).toEqual([
        ["/usr/bin/sandbox-exec", "-f"],
        {},
      ]);
      profile = readFileSync(wrapped.argv[2], "utf8");
      return { ...wrapped, argv: wrapped.argv.slice(3) };
    };
    return isolation;
  }
  const system = { bash: "/bin/bash", isolated: true, startIsolation };
  const sandbox = openSandbox(project.launch(keys), system, {});
  onTestFinished(sandbox.close);
  return {
    ...sandbox,
    say: async (line) => (await sandbox.run(line)).stdout.trim(),
    may: (operation, names) =>
      names.filter((name) => allows(profile, operation, project.path(name))),
    reaches: (address) => allows(profile, "network-outbound", address),
  };
}

test("a developer's programs write the project, less what is denied, protected or hidden", async () => {
  const project = createProject({
    "app/.env": "secret",
    "app/.env.example": "example",
    "migrations/1.sql": "",
    "~/.ssh/id_rsa": "key",
  });
  const { run, may } = open(project, DEV);
  await run("true");
  const free = ["README.md", "new/file", ".git/index.lock"];
  const locked = [
    "migrations/2.sql",
    "app/.env",
    ".git/config",
    ".git/hooks/a",
    ".mcp.json",
    "~/.zshrc",
  ];
  expect(may("file-write-create", [...free, ...locked])).toEqual(free);
  expect(may("file-read-data", ["app/.env", "app/.env.example", "~/.ssh/id_rsa"])).toEqual([
    "app/.env.example",
  ]);
  expect(may("file-read-metadata", ["app/.env"])).toEqual(["app/.env"]);
  expect(may("file-write-unlink", [".", "app", ".git", "migrations", "app/other"])).toEqual([
    "app/other",
  ]);
});

test("a confined persona's programs write what it names and ignored output, made or not", async () => {
  const project = createProject({ ".gitignore": "dist/\n", "src/a.ts": "", "build/a.sh": "" });
  const { run, may } = open(project, { tools: ["Read", "Bash(sh *)", "Write(docs/**)"] });
  await run("true");
  const free = ["dist/a.js", "docs/a.md"];
  const locked = ["src/a.ts", "build/a.sh", "coverage/a", "new", ".git/index"];
  expect(may("file-write-create", [...free, ...locked])).toEqual(free);
});

test("two sandboxes each have their own temp folder, sockets and network", async () => {
  const project = createProject();
  const limited = open(project, { ...DEV, sandbox: { allowed_domains: ["localhost:5432"] } });
  const other = open(project, DEV);
  const [own, others] = [await limited.say("echo $TMPDIR"), await other.say("echo $TMPDIR")];
  const paths = [`${own}/a`, `${others}/a`, limited.shell(), `${dirname(own)}/stand-ins/0`];
  for (const operation of ["file-read-data", "file-write-create", "network-outbound"])
    expect(limited.may(operation, paths)).toEqual([`${own}/a`]);
  const proxy = await limited.say("echo localhost:$(echo $HTTPS_PROXY | cut -d: -f3)");
  const addresses = [proxy, "localhost:5432", "localhost:6379", "example.com:443"];
  expect(addresses.map(limited.reaches)).toEqual([true, true, false, false]);
  expect(addresses.map(other.reaches)).toEqual([true, true, true, true]);
});

test("a command gets its folder and its variables as they are", async () => {
  const project = createProject({ "a b/file": "", "~/.npmrc": "fund=false\n_authToken=secret\n" });
  const set = { PLAIN: "a\n$(b) 'c'" };
  const { run, say } = open(project, { ...DEV, sandbox: { env: { set } } });
  const script = "JSON.stringify([process.cwd(), process.env.PLAIN, process.env['odd.name']])";
  const env = { ...project.env, "odd.name": "d" };
  const { stdout } = await run(["node", "-p", script], { cwd: "a b", env });
  expect(JSON.parse(stdout)).toEqual([project.path("a b"), set.PLAIN, "d"]);
  expect(await say('cat "$NPM_CONFIG_USERCONFIG"')).toBe("fund=false");
});

test("a program's forbidden file is moved, and the user's stays", async () => {
  const project = createProject();
  const { run } = open(project, { permissions: { deny: ["Write(**/*.pem)"] } });
  const { blocks } = await run("touch made.pem");
  project.write("mine.pem", "");
  await run("true");
  expect(blocks).toMatchObject([{ decision: { rule: "Write(**/*.pem)" } }]);
  expect(["made.pem", "mine.pem"].filter(project.exists)).toEqual(["mine.pem"]);
});

test("closing ends the run's processes, and no other run's", async () => {
  const project = createProject();
  const [first, second] = [open(project, DEV), open(project, DEV)];
  const line = "nohup sleep 600 >/dev/null 2>&1 & echo $!";
  const pids = [await first.say(line), await second.say(line)];
  const isAlive = (pid) =>
    /^\s*[^Z\s]/.test(String(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout));
  expect(pids.map(isAlive)).toEqual([true, true]);
  await first.close();
  await expect.poll(() => pids.map(isAlive)).toEqual([false, true]);
});
