import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { readFile, writeFile } from "../../claude/test/turns.js";
import { CLAUDE, createWorld } from "../../claude/test/world.js";
import { says } from "../../pipeline/test/compositions.js";
import {
  command,
  endsOf,
  pipelineFiles,
  prompt,
  read,
  statuses,
} from "../../pipeline/test/scripted-run.js";
import { Cluster, hasSaid } from "../test/cluster.mjs";
import { projectOn } from "../test/project.js";

vi.setConfig({ testTimeout: 180_000 });
const cluster = new Cluster();
beforeAll(() => cluster.startServer(), 300_000);
afterAll(() => cluster.close());

test("a lost worker's step is repeated, unless it may post", async () => {
  const queue = ["--queue", "losses"];
  const lost = await cluster.startWorker(queue, { PAUSE: "600" });
  const steps = [
    says("plain", "sleep $PAUSE; echo $PAUSE"),
    says("posts", "sleep $PAUSE; echo git push"),
  ];
  const { start } = projectOn(cluster, steps);
  const client = start(...queue);
  await Promise.all([client.says("plain: started"), client.says("posts: started")]);
  const spare = await cluster.startWorker(queue, { PAUSE: "0" });
  lost.kill("SIGKILL");

  const result = await client.result();
  expect(endsOf(result)).toEqual({ plain: "completed 0", posts: "failed" });
  expect(result.steps[1].error).toMatch(/^Its worker was lost\. It may have posted/);
  const again = start("--resume");
  expect(endsOf(await again.result())).toEqual({
    plain: "completed 0",
    posts: "completed git push",
  });
  expect(again.said).not.toContain("plain: started");
  spare.kill("SIGTERM");
  expect([await spare.ended, readdirSync(spare.TMPDIR)], spare.said).toEqual([0, []]);
});

test("a run and its gate outlive the client, the worker and the server", async () => {
  const steps = [
    says("first", "echo kept"),
    { id: "call", pipeline: "child", input: "{{ first.output }}" },
  ];
  const child = [
    { id: "ok", gate: { message: "Ship {{ input }}?" } },
    says("ship", "echo {{ input }}", { dependencies: ["ok"] }),
  ];
  const { start, persona } = projectOn(cluster, steps, pipelineFiles({ child }));
  const closed = start();
  await closed.says("No worker is there yet");
  const worker = await cluster.startWorker();
  await closed.says("call/ok: waiting for approval. Ship kept?");
  closed.kill("SIGHUP");
  await closed.ended;

  const joined = persona(["run", "flow", "--json", "--resume"], { bare: true });
  await joined.says("call/ok: waiting for approval");
  worker.kill("SIGKILL");
  await cluster.killServer();
  await cluster.startServer();
  const approval = persona(["approve", closed.dir()], { bare: true });
  expect([await approval.ended, approval.printed], approval.said).toEqual([
    0,
    "call/ok: approved\n",
  ]);
  await cluster.startWorker();
  expect(endsOf(await joined.result())).toEqual({
    first: "completed kept",
    call: "completed kept",
    "call/ok": "completed",
    "call/ship": "completed kept",
  });
  expect(joined.said).not.toContain("first: started");
});

test("a step that ends while the store and the server are away is not repeated", async () => {
  const queue = ["--queue", "outage"];
  // The sandbox shows scripts a cache.
  const go = mkdtempSync(join(cluster.base, "go-"));
  const worker = await cluster.startWorker(queue, { CCACHE_DIR: go });
  const wait = "until [ -e $CCACHE_DIR/go ]; do sleep 0.1; done";
  const steps = [says("plain", `${wait}; echo done`), says("posts", `${wait}; echo git push`)];
  const client = projectOn(cluster, steps).start(...queue);
  await Promise.all([client.says("plain: started"), client.says("posts: started")]);
  await cluster.killServer();
  const drafts = join(cluster.base, "store/drafts");
  rmSync(drafts, { recursive: true });
  writeFileSync(join(go, "go"), "");
  await hasSaid(worker, "The store fails");
  mkdirSync(drafts);
  await Promise.all([hasSaid(worker, "plain: completed"), hasSaid(worker, "posts: completed")]);
  // Now nobody can tell the server.
  worker.kill("SIGKILL");
  await cluster.startServer();
  const spare = await cluster.startWorker(queue);
  expect(endsOf(await client.result())).toEqual({
    plain: "completed done",
    posts: "completed git push",
  });
  expect(spare.said).not.toContain("started");
});

test("a worker holds the personas as they began, and its secrets stay with it", async () => {
  const SECRET = "worker-secret-0123456789";
  const world = await createWorld({
    "Do edit.": [readFile("private.txt"), writeFile("made.txt"), "Done."],
  });
  symlinkSync(CLAUDE, join(world.bin, "claude"));
  const writer = (deny) =>
    `---\nname: writer\ntemplate: true\npermissions: { allowed_tools: [Read, Write], deny: [${deny}] }\n---\n{{ transclude("../../voice.md") }}\n`;
  const files = {
    ".claude/agents/writer.md": writer('"Read(private.txt)"'),
    ".claude/agents/deployer.md":
      "---\nname: deployer\npermissions: { allowed_tools: [Bash, Read, Write] }\nsandbox: { env: { pass: [DEPLOY_TOKEN] } }\n---\nDeploy.\n",
    "voice.md": "FIRST-VOICE\n",
    "private.txt": "PRIVATE-TEXT\n",
  };
  const leaking = (id, script) => command(id, script, { persona: "deployer", optional: true });
  const steps = [
    prompt("edit", "writer"),
    leaking("prints", "echo $DEPLOY_TOKEN >&2; false"),
    leaking("writes", "echo $DEPLOY_TOKEN > note.txt"),
    leaking(
      "commits",
      'git -c user.name=A -c user.email=a@example.com commit -q --allow-empty -m "$DEPLOY_TOKEN"',
    ),
    leaking("binary", "printf '\\0%s' $DEPLOY_TOKEN > cache.db"),
    says("plain", 'echo "[$DEPLOY_TOKEN]"'),
  ];
  const queue = ["--queue", "secrets"];
  const { start, root } = projectOn(cluster, steps, files);
  const client = start(...queue, "--trust-project");
  await client.says("No worker is there yet");
  writeFileSync(join(root, ".claude/agents/writer.md"), writer(""));
  writeFileSync(join(root, "voice.md"), "LATER-VOICE\n");
  await cluster.startWorker(queue, { ...world.env, DEPLOY_TOKEN: SECRET });

  const result = await client.result();
  expect(statuses(result), client.said).toEqual([
    "completed",
    "failed",
    "failed",
    "failed",
    "failed",
    "completed",
  ]);
  const [edit, prints, writes, commits, binary, plain] = result.steps;
  expect(edit.refusals).toEqual([expect.stringContaining("private.txt")]);
  expect(read(result.patches[0].path)).toContain("made.txt");
  const sent = world.api.requests.map(({ raw }) => raw).join();
  expect(sent.match(/FIRST-VOICE|LATER-VOICE|PRIVATE-TEXT/g)).toEqual(
    world.api.requests.map(() => "FIRST-VOICE"),
  );
  expect(prints.error).toContain("REDACTED");
  for (const { error } of [writes, commits, binary])
    expect(error, error).toContain("holds one of the worker's secrets");
  expect(read(plain.artifacts[0])).toBe("[]\n");
  const database = readdirSync(cluster.base).filter((name) => name.startsWith("temporal.db"));
  const places = [...["store", ...database].map((name) => join(cluster.base, name)), result.dir];
  const holding = (text) =>
    spawnSync("grep", ["-rlaF", text, ...places], { encoding: "utf8" }).stdout;
  expect(holding("REDACTED")).toMatch(/store[\s\S]*temporal\.db/);
  expect(holding(SECRET) + holding(world.env.ANTHROPIC_API_KEY)).toBe("");
});
