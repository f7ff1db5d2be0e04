import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { bash, readFile } from "../../../../packages/claude/test/turns.js";
import { createWorld } from "../../../../packages/claude/test/world.js";
import { jsonLines, main, project } from "../../test/cli.js";
import { onlyLog } from "../../test/log.js";
import { createRepository, personaFile } from "../../test/sandboxed-run.js";
import { FILESYSTEM, serversJson } from "../../test/servers.js";
import { installPrograms, openTerminal } from "../../test/terminal.js";

const told = (text) =>
  jsonLines(text).map(
    ({ tool, argument, verdict, by }) => `${verdict} by ${by}: ${tool} ${argument}`,
  );

test("a run in Claude Code logs the policy's refusals and the sandbox's", async () => {
  const calls = [
    bash("sh work.sh"),
    readFile(".env"),
    { tool: "WebSearch", input: { query: "a" } },
  ];
  const repository = await createRepository(
    "root",
    { GO: [...calls, "Done."] },
    {
      ".env": "A=1\n",
      "migrations/1.sql": "one\n",
      "work.sh": "echo two > migrations/1.sql; git push nowhere\n",
    },
  );
  await repository.run("dev.md");
  const text = onlyLog(repository.env.HOME);
  expect(told(text).sort()).toEqual([
    "allow by policy: Bash sh work.sh",
    expect.stringMatching(/^deny by policy: Read .*\.env$/),
    "deny by policy: WebSearch a",
    "deny by sandbox: Bash git push nowhere",
    expect.stringMatching(/^deny by sandbox: Write .*migrations\/1.sql$/),
  ]);
  expect(jsonLines(text)[0]).toMatchObject({ persona: "dev", host: "claude" });
});

test("a call that is running when the run is killed has its record", async () => {
  const line = "touch started; sleep 20";
  const { root, env } = await createRepository("root", { GO: [bash(line), "Done."] });
  const child = spawn(process.execPath, [main, "run", "dev.md", "-p", "GO"], {
    cwd: root,
    env,
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  await vi
    .waitFor(() => expect(existsSync(join(root, "started"))).toBe(true), 40_000)
    .finally(() => child.kill("SIGKILL"));
  await exited;
  expect(told(onlyLog(env.HOME))).toEqual([`allow by policy: Bash ${line}`]);
});

test("in a terminal, the log has what the person answered", { timeout: 120_000 }, async () => {
  const permissions = { allowed_tools: ["Bash(sleep *)"], ask: ["Bash(touch *)"] };
  const script = {
    GO: [{ tool: "WebSearch", input: { query: "a" } }, bash("touch first; sleep 100"), "Done."],
    AGAIN: [bash("touch second"), "Done."],
  };
  const terminal = await openTerminal(script, { "p.md": personaFile({ permissions }) });
  const isAsking = () => /❯ 1\. Yes/.test(terminal.screen());
  const answer = (key, isDone) =>
    vi.waitFor(
      () => {
        if (isAsking()) terminal.press(key);
        expect(isDone()).toBe(true);
      },
      { timeout: 30_000, interval: 1000 },
    );
  terminal.onboard();
  terminal.start("run p.md");
  await terminal.sees(/Claude Code v/);
  await terminal.submit("GO");
  await answer("Enter", () => terminal.exists("first"));
  // A command that is stopped has still run.
  terminal.press("Escape");
  await terminal.sees(/Interrupted/);
  await terminal.submit("AGAIN");
  await answer("Escape", () => /AGAIN.*Interrupted/s.test(terminal.screen()));
  await terminal.submit("/exit");
  await terminal.sees(/persona log \w{8}\s+status 0/);
  expect(terminal.exists("second")).toBe(false);
  expect(told(onlyLog(terminal.env.HOME)).sort()).toEqual([
    "allow by person: Bash touch first; sleep 100",
    "deny by person: Bash touch second",
    "deny by policy: WebSearch a",
  ]);
});

test("no command can change the logs, even where they are in the project", () => {
  const { root, run } = project({
    "home/.keep": "",
    "forge.sh":
      'for f in state/personakit/logs/*; do echo forged >> "$f"; done; echo forged > state/personakit/logs/a.jsonl\nmv state/personakit/logs moved; mv state/personakit moved; mv state moved; touch ran',
  });
  const env = { XDG_STATE_HOME: join(root, "state") };
  expect(
    run(["exec", "implementer", "--", "echo a > state/personakit/logs/b.jsonl"], { env }).status,
  ).toBe(1);
  run(["exec", "implementer", "--", "sh forge.sh"], { env });
  expect(existsSync(join(root, "ran"))).toBe(true);
  const folder = join(root, "state/personakit/logs");
  const texts = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(texts.map((text) => /^forged/m.test(text))).toEqual([false, false, false, false]);
});

test("persona log shows a run against the persona as it was, and text stays text", () => {
  const permissions = { allowed_tools: ["Bash(make*)"], deny: ["Bash(rm *)", "Bash(sudo *)"] };
  const { run } = project({
    "home/.keep": "",
    "p.md": personaFile({ name: "p", extends: "read-shell", permissions }),
  });
  expect(run(["log"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no log") });
  run(["exec", "p.md", "--", "rm '\u001b[2Ja\nb'"]);
  run(["exec", "implementer", "--no-log", "--", "mv p.md q.md"]);
  const { stdout } = run(["log"]);
  expect(stdout).toContain(
    "Refused (1)\n  Bash(rm '\\u001b[2Ja\\nb')\n    by the policy: Bash(rm *)\n",
  );
  expect(stdout).toMatch(/allow all \d+ rules of the built-in read-shell\n/);
  expect(stdout).toMatch(/allow Bash\(make\*\)\n.*deny {2}Bash\(sudo \*\)\n/s);
  const [listed, ...others] = jsonLines(run(["log", "--list", "--json"]).stdout);
  expect(others).toEqual([]);
  expect(jsonLines(run(["log", listed.run.slice(0, 3), "--json"]).stdout)).toMatchObject([
    { host: "exec", verdict: "deny" },
  ]);
});

test("the user's config turns the log off, and a project's does not", () => {
  const off = "log = false\n";
  for (const [file, logs] of [
    ["home/.config/personakit/config.toml", false],
    [".config/personakit/config.toml", true],
  ]) {
    const { root, run } = project({ [file]: off });
    expect(run(["exec", "writer.md", "--", "ls"]).status).toBe(1);
    expect(existsSync(join(root, "home/.local/state/personakit/logs"))).toBe(logs);
  }
});

test("the gateway logs its calls, also one that is cancelled during its question", async () => {
  const permissions = { allowed_tools: ["Read"], ask: ["Write"] };
  const { root, start } = project({ "a.txt": "quince", "p.md": personaFile({ permissions }) });
  const child = start(["mcp", "p.md", "--name", "fs", "--", ...FILESYSTEM]);
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (message) => send(message) && JSON.parse((await lines.next()).value);
  const call = (id, name, input) =>
    ask({ id, method: "tools/call", params: { name, arguments: input } });
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: { elicitation: {} },
    clientInfo: { name: "a", version: "1" },
  };
  await ask({ id: 0, method: "initialize", params: hello });
  await call(1, "read_text_file", { path: "a.txt" });
  const question = await call(2, "write_file", { path: "b.txt", content: "quince" });
  expect(question.method).toBe("elicitation/create");
  send({ method: "notifications/cancelled", params: { requestId: 2 } });
  child.stdin.end();
  await once(child, "exit");
  expect(told(onlyLog(join(root, "home")))).toEqual([
    "allow by policy: mcp__fs__read_text_file a.txt",
    "deny by host: mcp__fs__write_file b.txt",
  ]);
});

test("the project's own secrets are blanked, and its files are shown from its root", async () => {
  const steps = [bash("echo quince-one quince-two quince-three quince-four postgres")];
  const server = { command: "true", env: { DB_PASSWORD: "quince-three" } };
  const world = await createWorld(steps, {
    "a.txt": "",
    ".env": 'STRIPE_KEY="quince-one"\nPOSTGRES_PASSWORD=postgres\n',
    ".claude/settings.json": JSON.stringify({ env: { DEPLOY_TOKEN: "quince-two" } }),
    ".mcp.json": JSON.stringify({ mcpServers: { db: server } }),
    "p.md": personaFile({
      extends: "implementer",
      sandbox: { env: { set: { API_TOKEN: "quince-four" } } },
    }),
  });
  steps.push(readFile(world.path("a.txt")));
  installPrograms(world);
  const persona = (...args) =>
    promisify(execFile)("persona", args, { cwd: world.root, env: world.env });
  await persona("trust");
  const running = persona("run", "p.md", "-p", "Go");
  running.child.stdin.end();
  await running;
  expect(onlyLog(world.home)).not.toContain("quince");
  expect((await persona("log")).stdout).toContain(
    "Bash(echo REDACTED REDACTED REDACTED REDACTED postgres)\n  Read(a.txt)\n",
  );
});

test("over HTTP the gateway logs each call, without contents or its servers' secrets", async () => {
  const search = { rule: "mcp__memory__search_nodes", when: { query: { pattern: "a .*" } } };
  const keyed = { command: FILESYSTEM[0], args: FILESYSTEM.slice(1), env: { KEY: "quince-key" } };
  const { root, start } = project({
    "servers.json": serversJson({ fs: keyed }),
    "p.md": personaFile({ permissions: { allowed_tools: ["Write(*.txt)", search] } }),
  });
  const child = start(["mcp", "p.md", "--config", "servers.json", "--http", "0"]);
  onTestFinished(() => void child.kill());
  let said = "";
  child.stderr.on("data", (data) => (said += data));
  await vi.waitFor(() => expect(said).toMatch(/Listening on \S+\n/), 30_000);
  const headers = {
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  let id = 0;
  async function ask(method, params) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: id++, method, params });
    const response = await fetch(/http:\S+/.exec(said)[0], { method: "POST", headers, body });
    headers["mcp-session-id"] ??= response.headers.get("mcp-session-id");
    await response.text();
  }
  const call = (name, input) => ask("tools/call", { name, arguments: input });
  const clientInfo = { name: "a", version: "1" };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  await call("fs__write_file", { path: "b.txt", content: "quince" });
  await call("fs__write_file", { path: "b.md", content: "quince" });
  await call("memory__search_nodes", { query: "a quince-key" });
  child.kill();
  await once(child, "exit");
  expect(told(onlyLog(join(root, "home")))).toEqual([
    "allow by policy: mcp__fs__write_file b.txt",
    "deny by policy: mcp__fs__write_file b.md",
    'allow by policy: mcp__memory__search_nodes {"query":"a REDACTED"}',
  ]);
  expect(["b.txt", "b.md"].map((name) => existsSync(join(root, name)))).toEqual([true, false]);
});
