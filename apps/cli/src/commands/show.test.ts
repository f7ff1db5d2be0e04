import { expect, test } from "vitest";
import { project, WRITER } from "../../test/cli.js";

test("prints the limits, then the prompt", () => {
  const { status, stdout } = project().run(["show", "writer.md"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^allow +Read\n +Write\(docs\/\*\*\)$/m);
  expect(stdout).toMatch(/^deny +Read\(\.env\)\n\nYou write the docs\.\n$/m);
});

test("prints the sandbox keys", () => {
  const sandbox = "{ writable: [a], stand_ins: { .env: b }, env: { pass: [P], set: { N: 1 } } }";
  const { stdout } = project({ "p.md": `---\nsandbox: ${sandbox}\n---\nHi` }).run(["show", "p.md"]);
  expect(stdout).toMatch(/^writable +a\nstand-ins +\.env → b\nenv passed +P\nenv set +N=1$/m);
});

test("tells an empty list from an absent one", () => {
  const { run } = project({
    "closed.md": "---\nname: closed\npermissions: { allowed_tools: [] }\n---\nHi",
    "open.md": "---\nname: open\n---\nHi",
  });
  expect(run(["show", "closed.md"]).stdout).toMatch(/^allow +\(none\)/m);
  expect(run(["show", "open.md"]).stdout).toMatch(/^allow +\(every tool/m);
});

test("warnings stay out of the JSON stream", () => {
  const { run } = project({ "sloppy.md": WRITER.replace("Writes the docs", "Use: for docs") });
  const { status, stdout, stderr } = run(["show", "sloppy.md", "--json"]);
  expect([status, JSON.parse(stdout).description]).toEqual([0, "Use: for docs"]);
  expect(stderr).toMatch(/sloppy\.md:3: warning:/);
});

test("#NAME picks from a manifest, and is part of any other file's name", () => {
  const { root, run } = project({
    "c#.md": WRITER,
    "prompt.md": "Hi",
    "wave.yaml": `personas:
  first: { system_prompt_file: prompt.md, permissions: { allowed_tools: [Read] } }
  second: { system_prompt_file: prompt.md, permissions: { allowed_tools: [Grep] } }
`,
  });
  const name = (persona) => JSON.parse(run(["show", persona, "--json"]).stdout).name;
  expect([name("wave.yaml#second"), name("c#.md")]).toEqual(["second", "writer"]);
  expect(run(["show", "wave.yaml#third"]).status).toBe(2);
  const fromElsewhere = project().run(["show", `${root}/wave.yaml#first`, "--json"]);
  expect(JSON.parse(fromElsewhere.stdout).prompt).toBe("Hi");
});
