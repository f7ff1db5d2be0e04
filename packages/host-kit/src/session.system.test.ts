import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { policyOf, project } from "../../mcp/test/session.js";
import { hostAdapter } from "./index.js";

const TOOLS = { run: { as: "Bash", args: { command: "line" } } };

/** Runs one turn in which `work` has the session, with `sh` as the host. */
async function inTurn(yaml, work, turn = {}) {
  const root = project();
  const home = project();
  const program = { title: "Shell", command: "sh", npmPackage: "none" };
  const run = (session) => work({ session, root, shell: (line) => shell(session, line) });
  const adapter = hostAdapter({ name: "shell", program, tools: TOOLS, run });
  const env = { PATH: process.env.PATH, HOME: home, HOST_API_KEY: "quince" };
  const launch = { policy: policyOf(yaml, root), cwd: root, env, systemPrompt: () => "" };
  const events = [];
  for await (const event of adapter.run(launch, { prompt: "go", ...turn })) events.push(event);
  return { events, launches: join(home, ".local/state/personakit/launches") };
}

/** Has the host run a line as the hook's answer spells it, and gives all that it printed. */
async function shell(session, line) {
  const answer = await session.decide({ tool: "run", input: { line } });
  if (answer.verdict === "deny") return answer.reason;
  const output = join(session.folder.path, "output");
  await session.start(["-c", `${answer.input.line} 2>&1 | cat >"$0"`, output]).succeeded();
  return readFileSync(output, "utf8");
}

const LIMITED = 'permissions: { allowed_tools: [Bash, Read], deny: ["Write(src/**)"] }';

test("a command runs as written, in the sandbox, without the host's key or our files", async () => {
  const { launches } = await inTurn(LIMITED, async ({ session, root, shell }) => {
    expect(await shell(`echo 'it'"'"'s' "[$HOST_API_KEY]"\n[[ a == a ]] && echo bash`)).toBe(
      "it's []\nbash\n",
    );
    const secret = session.folder.write("ticket", "medlar");
    writeFileSync(join(root, "script.sh"), `cat ${secret}; touch src/marker`);
    const printed = await shell("sh script.sh");
    expect(printed).not.toContain("medlar");
    expect(printed).toContain("Write(src/**)");
    expect(existsSync(join(root, "src/marker"))).toBe(false);
  });
  expect(readdirSync(launches)).toEqual([]);
});

test("a tool that the table lacks needs an allow by its name", async () => {
  for (const [rule, verdict] of [
    ['"*"', "deny"],
    ["sql", "allow"],
  ]) {
    await inTurn(`permissions: { allowed_tools: [${rule}] }`, async ({ session }) => {
      expect((await session.decide({ tool: "sql", input: {} })).verdict).toBe(verdict);
      expect(session.offers("sql")).toBe(verdict === "allow");
    });
  }
});

test("a hook that gets no answer fails with status 2", () =>
  inTurn(LIMITED, async ({ session }) => {
    const hook = await session.listen(() => Promise.reject(new Error("broken")));
    const host = session.start(["-c", 'echo {} | "$0"', hook.program]);
    await expect(host.succeeded()).rejects.toThrow(/status 2.*did not answer/s);
  }));

test("the caller's tools are served over MCP, and decided as they run", async () => {
  const called = [];
  const tools = ["note", "erase"].map((name) => ({
    name,
    description: name,
    inputSchema: { type: "object" },
    call: () => String(called.push(name)),
  }));
  await inTurn(
    "permissions: { allowed_tools: [note] }",
    async ({ session }) => {
      const server = session.start(["-c", '"$0"', await session.serveCallerTools()]);
      const messages = [
        { method: "notifications/initialized" },
        { id: 1, method: "tools/list" },
        ...["note", "erase"].map((name) => ({ id: name, method: "tools/call", params: { name } })),
      ];
      server.stdin.end(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
      const results = [];
      for await (const { result } of server.events) results.push(result);
      expect(results).toMatchObject([
        { tools: [{ name: "note" }] },
        { isError: false },
        { isError: true },
      ]);
    },
    { tools },
  );
  expect(called).toEqual(["note"]);
});
