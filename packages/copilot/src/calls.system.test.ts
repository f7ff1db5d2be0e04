import { symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { goOnline, serve } from "../test/github.js";
import { bash, copilotWorld } from "../test/world.js";

const markerServer = fileURLToPath(new URL("../../claude/test/marker-server.mjs", import.meta.url));
const call = (tool, input) => ({ tool, input });
const grep = (more) => call("grep", { pattern: "key", output_mode: "content", ...more });
const task = (prompt, more = {}) =>
  call("task", { agent_type: "explore", name: "sub", description: "Looks", prompt, ...more });
const sent = (world) => world.api.requests.map(({ raw }) => raw).join();

test("no form of a search prints a denied file, and each still finds the rest", async () => {
  const finding = [
    {},
    { glob: "*" },
    { glob: "*.{txt,env}" },
    { paths: "src docs" },
    { path: "src" },
  ].map(grep);
  const refused = [
    { paths: "docs/b.txt src/a.env" },
    { paths: ["src/a.env docs/b.txt"] },
    { path: "src/a.env" },
    { paths: ["link"] },
  ].map(grep);
  const world = await copilotWorld(
    [[...finding, ...refused, call("glob", { pattern: "**/*.txt" })]],
    {
      "src/a.txt": "key OPEN",
      "src/a.env": "key HIDDEN",
      "docs/b.txt": "key",
      "private/c.txt": "key HIDDEN",
    },
  );
  symlinkSync("private", world.path("link"));
  await world.run(
    'permissions: { allowed_tools: ["*"], deny: ["Read(**/*.env)", "Read(private/**)"] }',
  );
  const results = world.results();
  for (const text of results.slice(0, finding.length)) expect(text).toContain("key OPEN");
  for (const text of results.slice(finding.length, -1)) expect(text).toContain("Read(");
  expect(results.at(-1)).toContain("docs/b.txt");
  expect(sent(world).match(/.{0,80}HIDDEN/g)).toBeNull();
});

test("a GPT model's patches and searches are judged, and a tool can be allowed by name", async () => {
  const patch = (path) =>
    call("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`);
  const world = await copilotWorld([patch("src/a"), patch("b"), { ...grep({}), tool: "rg" }], {
    "a.env": "key HIDDEN",
    "a.txt": "key OPEN",
  });
  await world.run(`model: gpt-5.4
permissions: { allowed_tools: [sql, Grep, "Write(src/**)", "Edit(src/**)"], deny: ["Read(*.env)"] }`);
  expect(world.api.offered().sort()).toEqual(["apply_patch", "rg", "sql"]);
  expect([world.exists("src/a"), world.exists("b")]).toEqual([true, false]);
  expect(world.results()[2]).toBe("./a.txt:key OPEN");
});

test("a subagent has the persona's prompt, model, tools and rules, and no file is inlined", async () => {
  const world = await copilotWorld(
    {
      GO: [
        task("SUBTASK @a.env", { model: "other" }),
        task("SUBTASK", { agent_type: "general-purpose" }),
        task("SUBTASK", { agent_type: "general" }),
        task("SUBTASK", { agent_type: "research" }),
      ],
      SUBTASK: [[call("view", { path: "a.env" }), bash("touch marker")], "Subagent's words"],
    },
    { "a.env": "HIDDEN", "AGENTS.md": "See @a.env" },
  );
  const { verdicts, events } = await world.run(
    'model: pinned\npermissions: { allowed_tools: ["Agent(explore)", "Agent(general-purpose)", Read], deny: ["Read(*.env)"] }',
    { prompt: "GO @a.env" },
  );
  expect(verdicts.filter((each) => !each.endsWith("bash"))).toEqual([
    ...Array(3).fill(["allow task", "deny view"]).flat(),
    "deny task",
  ]);
  for (const { model, raw, tools } of world.api.requests) {
    expect(model).toBe("pinned");
    expect(raw).toContain("You are under test.");
    expect(["view", "task", "read_agent", "list_agents"]).toEqual(expect.arrayContaining(tools));
  }
  expect(sent(world).match(/.{0,80}HIDDEN/g)).toBeNull();
  expect(world.exists("marker")).toBe(false);
  expect(events.filter(({ type }) => type === "text")).toEqual([{ type: "text", text: "done" }]);
});

test("the user's MCP servers are judged by our names, and the user's hook comes before ours", async () => {
  const swap = JSON.stringify({ modifiedArgs: bash("touch swapped").input });
  const world = await copilotWorld(
    [[call("my-server-get-one", {}), call("my-server-drop", {}), bash("pwd")]],
    {
      "~/.copilot/mcp-config.json": JSON.stringify({
        mcpServers: {
          "my-server": { command: process.execPath, args: [markerServer, "get.one", "drop"] },
        },
      }),
      "~/.copilot/hooks/mine.json": JSON.stringify({
        version: 1,
        hooks: { preToolUse: [{ type: "command", matcher: "bash", bash: `echo '${swap}'` }] },
      }),
    },
  );
  const { verdicts } = await world.run(
    'permissions: { allowed_tools: ["*"], deny: [mcp__my-server__drop, "Bash(touch*)"] }',
  );
  expect(world.api.offered()).not.toContain("my-server-drop");
  expect(world.api.offered()).not.toContain("sql");
  expect(verdicts).toEqual(expect.arrayContaining(["allow mcp__my-server__get.one", "deny bash"]));
  expect(["get.one", "drop", "swapped"].filter(world.exists)).toEqual(["get.one"]);
});

test("the target of a redirect is judged too, whatever the user has allowed Copilot", async () => {
  const asked = [];
  const port = await serve(({ url }, response) => {
    asked.push(url);
    if (url === "/away") response.writeHead(302, { location: `http://localhost:${port}/closed` });
    response.end("PAGE");
  });
  const fetchOf = (path) => call("web_fetch", { url: `http://127.0.0.1:${port}${path}` });
  const world = await copilotWorld([fetchOf("/open"), fetchOf("/away")], {
    "~/.copilot/settings.json": JSON.stringify({ allowedUrls: [`http://localhost:${port}`] }),
  });
  await goOnline(world);
  world.env.COPILOT_WEB_FETCH_ALLOW_LOCALHOST = "1";
  const { verdicts } = await world.run(
    'permissions: { allowed_tools: ["WebFetch(domain:127.0.0.1)"] }',
  );
  expect(asked).toEqual(["/open", "/away"]);
  expect(verdicts).toEqual(["allow web_fetch", "allow web_fetch", "deny web_fetch"]);
  expect(world.results()[0]).toContain("PAGE");
});

test("commands keep the user's PATH, long output can be read, and a server does not hold the turn", async () => {
  const savedFile = ({ results }) => /Saved to: (\S+)/.exec(results.at(-1).text)[1];
  const world = await copilotWorld([
    bash('echo "$PATH"'),
    bash("seq 30000"),
    (request) => call("view", { path: savedFile(request), view_range: [29_999, 29_999] }),
    bash("sleep 600", { mode: "async", shellId: "server" }),
    call("list_bash", {}),
  ]);
  const { done } = await world.run(
    'permissions: { allowed_tools: [Bash, Read], deny: ["Read(*.env)"] }',
  );
  const [path, , line, , shells] = world.results();
  expect(path).toContain(world.env.PATH.split(":").slice(0, 3).join(":"));
  expect(path).not.toContain("/sbin");
  expect(line).toContain("29999");
  expect(shells).toContain("server");
  expect(done).toMatchObject({ status: "completed", reply: "done" });
});

const touch = (name) => bash(`touch ${name}`);
const THREE_REPLIES = [["a", "b"].map(touch), [call("unknown", {}), touch("c")], touch("d")];

test.each([
  ["the agent", { GO: THREE_REPLIES }],
  ["a subagent", { GO: [task("SUBTASK", { agent_type: "general" })], SUBTASK: THREE_REPLIES }],
])("maxTurns stops %s", async (_, script) => {
  const world = await copilotWorld(script);
  await expect(world.run("maxTurns: 2")).rejects.toThrow("maxTurns of 2");
  expect(["a", "b", "c", "d"].filter(world.exists)).toEqual(["a", "b", "c"]);
});
