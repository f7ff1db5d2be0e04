import { createPolicy, withAllowedDomains } from "@personakit/core";
import { expect, test } from "vitest";
import { planSandbox } from "../../test/plan-sandbox.js";
import { createWorld } from "../../test/world.js";

const LIMITED = `permissions: { allowed_tools: [Bash, WebFetch], deny: ["Write(a)", "WebFetch(domain:no.test)"] }
sandbox: { allowed_domains: [] }`;

async function launchWith(programs: Record<string, string>, frontmatter = LIMITED) {
  const world = await createWorld();
  for (const [name, body] of Object.entries(programs))
    world.write(`${world.bin}/${name}`, `#!/bin/sh\n${body}\n`, 0o755);
  return world.launch(frontmatter, { env: { PATH: world.bin } });
}

test.each([
  'permissions: { allowed_tools: [Read, Write], deny: ["Write(a)"] }',
  'permissions: { allowed_tools: [Bash], deny: ["Bash(git push*)"] }',
  'permissions: { allowed_tools: ["Bash(git log*)"], deny: ["Write(a)"] }',
])("no sandbox is needed for %s", async (frontmatter) => {
  expect(planSandbox(await launchWith({}, frontmatter))).toEqual({
    limits: [],
    diagnostics: [],
    hold: expect.any(Function),
  });
});

test.each([
  [{}, /no bwrap and no socat.*apt-get install bubblewrap socat.*--no-sandbox/],
  [{ bwrap: "" }, /PATH has no socat/],
  [{ bwrap: "echo refused >&2; exit 1", socat: "" }, /refused.*user namespaces.*--no-sandbox/],
])("limits are lost where the sandbox cannot start (%#)", async (programs, cure) => {
  const { settings, limits } = planSandbox(await launchWith(programs));
  expect(settings).toBeUndefined();
  expect(limits).toMatchObject(
    Array(3).fill({ status: "lost", reason: expect.stringMatching(cure) }),
  );
});

test.each(["git", "bwrap", "socat"])("the project's own %s is not run", async (name) => {
  const world = await createWorld();
  for (const each of ["bwrap", "socat"]) world.write(`${world.bin}/${each}`, "#!/bin/sh\n", 0o755);
  world.write(`node_modules/.bin/${name}`, `#!/bin/sh\n: >'${world.path("ran")}'\n`, 0o755);
  const env = { ...world.env, PATH: `${world.path("node_modules/.bin")}:${world.bin}` };
  const plan = planSandbox(world.launch(LIMITED, { env }));
  expect(plan.env).toBeDefined();
  expect(world.exists("ran")).toBe(false);
});

test("--no-sandbox runs on the text check, with a warning", async () => {
  const plan = planSandbox(await launchWith({}), { noSandbox: true });
  expect(plan.settings).toBeUndefined();
  expect(plan.limits).toMatchObject(Array(3).fill({ status: "enforced" }));
  expect(plan.diagnostics).toMatchObject([{ code: "no-sandbox" }]);
  expect(plan.networkHint).toContain("--allow-domain");
});

test("an opened host is open to curl and WebFetch alike, unless it is denied", async () => {
  const { persona } = (await launchWith({})).policy;
  const { check } = createPolicy(withAllowedDomains(persona, ["Yes.test", "no.test"]));
  const verdicts = (url) => [
    check({ tool: "Bash", input: { command: `curl ${url}` } }).verdict,
    check({ tool: "WebFetch", input: { url } }).verdict,
  ];
  expect(verdicts("https://yes.test")).toEqual(["allow", "allow"]);
  expect(verdicts("https://no.test")).toEqual(["deny", "deny"]);
  expect(verdicts("https://other.test")).toEqual(["deny", "deny"]);
  expect(() => withAllowedDomains(persona, ["https://yes.test"])).toThrow("without scheme");
});

test("opening a host gives no list to a persona that has none", async () => {
  const { persona } = (await launchWith({}, "tools: Bash")).policy;
  expect(withAllowedDomains(persona, ["yes.test"]).allowedDomains).toBeUndefined();
});
