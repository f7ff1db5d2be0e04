import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { findProgram } from "@personakit/core/internal";
import { expect, onTestFinished, test } from "vitest";
import { command, output, prompt, read, scriptedRun } from "../../test/scripted-run.js";

const printing = (id, script, rest = {}) =>
  command(id, script, { ...output("out", { source: "stdout" }), ...rest });
const persona = (name, keys) => ({
  [`.agents/personas/${name}/PERSONA.md`]: `---\nname: ${name}\ndescription: Under test\n${keys}\n---\nWork.\n`,
});
const suite = (line) => ({ handover: { contract: { type: "test_suite", command: line } } });
const env = { CCACHE_DIR: undefined, MY_API_KEY: "made-up" };
const printed = ({ steps }) => steps.at(-1).error ?? read(steps.at(-1).artifacts[0]);

test("a script runs in bash, writes only its workspace, and reads no secret or other step", async () => {
  const script = `set -o pipefail; echo two >app.txt; git log --format=%s
    echo x >"$MARKS/project/app.txt"; touch "$MARKS/outside"
    cat ~/.aws/credentials "$(cat .agents/artifacts/place)/left" ~/.local/state/personakit/runs/*/*/state.json
    echo "[$MY_API_KEY] {{ input }}"`;
  const world = scriptedRun([
    printing("a", "echo left >left; pwd"),
    printing("b", script, {
      dependencies: ["a"],
      memory: { inject_artifacts: [{ step: "a", artifact: "out", as: "place" }] },
    }),
    printing("c", "cat left", { dependencies: ["b"], workspace: { ref: "a" } }),
  ]);
  fs.mkdirSync(join(world.base, "home/.aws"), { recursive: true });
  fs.writeFileSync(join(world.base, "home/.aws/credentials"), "key");
  const result = await world.run({ env, input: "token=text" });
  expect(read(result.steps[1].artifacts[0])).toBe("Start\n[] token=text\n");
  expect(printed(result)).toBe("left\n");
  expect(result.steps[1].refusals.join()).toContain("may not write");
  expect([world.git("status", "-s"), fs.existsSync(join(world.base, "outside"))]).toEqual([
    "",
    false,
  ]);
  expect(read(result.patches.find(({ step }) => step === "b").path)).toContain("+two");
});

test.each(["a repository", "a plain folder"])(
  "a script reads the ignored secrets of %s only through a mount",
  async (kind) => {
    const script =
      'cat "$MARKS"/project/{.env,api/.env.local,notes.log} given >.agents/output/a; :';
    const workspace = { mount: [{ source: "api/.env.local", target: "given" }] };
    const step = command("a", script, { ...output(".agents/output/a"), workspace });
    const world = scriptedRun([step], undefined, {
      ".gitignore": ".env*\n*.log\n",
      ".env": "top\n",
      "api/.env.local": "mounted\n",
      "notes.log": "plain\n",
    });
    if (kind === "a plain folder") fs.rmSync(join(world.root, ".git"), { recursive: true });
    expect(printed(await world.run({ env }))).toBe("plain\nmounted\n");
  },
);

test("with no sandbox at hand the run does not start, unless it is told to do without", async () => {
  const world = scriptedRun([printing("a", 'echo "[$MY_API_KEY]"; : >"$MARKS/outside"')]);
  const PATH = join(world.base, "bin");
  fs.mkdirSync(PATH);
  for (const name of ["bash", "git"])
    fs.symlinkSync(findProgram(name, { root: world.root, env: process.env }), join(PATH, name));
  await expect(world.run({ env: { ...env, PATH } })).rejects.toThrow(/bubblewrap.*--no-sandbox/);
  expect(world.events).toEqual([]);
  expect(printed(await world.run({ env: { ...env, PATH }, noSandbox: true }))).toBe("[]\n");
  expect(fs.existsSync(join(world.base, "outside"))).toBe(true);
});

test.each([
  ["sandbox: { env: { pass: [MY_API_KEY] } }", "made-up\n"],
  ["permissions: { allowed_tools: [Bash, Read, 'Read(~/.aws/**)'] }", "\n"],
  ["permissions: { allowed_tools: [Bash, Read, 'Write(~/notes/**)'] }", "\n"],
])("a script needs consent for a persona with %s, once", async (keys, said) => {
  const step = printing("a", "echo $MY_API_KEY", { persona: "wide" });
  const world = scriptedRun([step], undefined, persona("wide", keys));
  await expect(world.run({ env })).rejects.toMatchObject({ code: "consent-needed" });
  await world.run({ env, consent: () => "remember" });
  expect(printed(await world.run({ env }))).toBe(said);
});

test("a persona without limits does not lift the sandbox", async () => {
  const step = printing("a", 'touch "$MARKS/outside"; echo "[$MY_API_KEY]"', { persona: "free" });
  const world = scriptedRun([step], undefined, persona("free", ""));
  expect(printed(await world.run({ env }))).toBe("[]\n");
  expect(fs.existsSync(join(world.base, "outside"))).toBe(false);
});

test("token_scopes need consent, join the preflight, and give only that step the token", async () => {
  let scopes = "gist";
  const forge = createServer((_, response) => {
    response.writeHead(200, { "x-oauth-scopes": scopes }).end('{"permissions":{"push":true}}');
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void forge.close());
  await once(forge, "listening");
  const script = 'echo "[$GH_ENTERPRISE_TOKEN]"';
  const world = scriptedRun([
    printing("a", script),
    printing("b", `cat "$WAVE_DEP_A_OUT"; ${script}`, {
      dependencies: ["a"],
      token_scopes: ["issues:write"],
    }),
  ]);
  const options = {
    forge: "github",
    host: `http://127.0.0.1:${forge.address().port}`,
    env: { GH_ENTERPRISE_TOKEN: "ghp_made-up" },
  };
  await expect(world.run(options)).rejects.toThrow(/flow\/b asks for more.*issues:write/s);
  await expect(world.run({ ...options, consent: true })).rejects.toMatchObject({
    code: "scope-missing",
  });
  scopes = "repo";
  expect(printed(await world.run({ ...options, consent: true }))).toBe("[]\n[ghp_made-up]\n");
});

test("a test suite is held to the denies and domains of its step's persona", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(requests++))).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const keys = `permissions: { allowed_tools: [Read, Write], deny: ["Read(private/**)"] }
sandbox: { allowed_domains: [example.com] }`;
  const written = `cat private/plan "$MARKS/project/private/plan"
    echo "GET / HTTP/1.0\n" >/dev/tcp/127.0.0.1/${server.address().port} && echo reached; echo ran; exit 1`;
  const world = scriptedRun(
    [prompt("a", "writer", suite("bash test.sh"))],
    ({ put }) => put("test.sh", written),
    { ...persona("writer", keys), "private/plan": "hidden text\n" },
  );
  const said = printed(await world.run({ env }));
  expect(said).toContain("\nran\n");
  expect(said).not.toMatch(/hidden text|reached/);
  expect(requests).toBe(0);
});
