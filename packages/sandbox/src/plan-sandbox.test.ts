import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createPolicy, parsePersona } from "@personakit/core";
import { expect, onTestFinished, test } from "vitest";
import { planSandbox } from "./plan-sandbox.js";

const LIMITED = 'permissions: { allowed_tools: [Bash], deny: ["Write(a)"] }';

/** A launch whose PATH holds only scripts with these names and bodies. */
function launchWith(programs, frontmatter = LIMITED) {
  const base = mkdtempSync(join(tmpdir(), "pk-"));
  onTestFinished(() => rmSync(base, { recursive: true }));
  const root = join(base, "project");
  mkdirSync(root);
  for (const [name, body] of Object.entries(programs))
    writeFileSync(join(base, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  const policy = createPolicy(parsePersona(`---\n${frontmatter}\n---\n`), { root });
  return { policy, systemPrompt: () => "", cwd: root, env: { PATH: base } };
}

const lostOf = ({ limits }) =>
  limits.filter(({ status }) => status === "lost").map(({ reason }) => reason);
const WORKING = { bwrap: "", nsenter: "", unshare: "", bash: "" };

test.each([
  "name: unlimited",
  'permissions: { allowed_tools: [Read, Write], deny: ["Write(a)"] }',
  'permissions: { allowed_tools: ["Bash(git log*)"], deny: ["Write(a)"] }',
])("no sandbox is needed for %s", (frontmatter) => {
  const plan = planSandbox(launchWith({}, frontmatter));
  expect([plan.isolated, lostOf(plan)]).toEqual([false, []]);
});

test.each([
  [
    { nsenter: "", unshare: "", bash: "" },
    LIMITED,
    /no bwrap.*apt-get install bubblewrap.*--no-sandbox/,
  ],
  [{ nsenter: "", unshare: "", bash: "" }, "tools: Bash", /no bwrap/],
  [{ ...WORKING, bwrap: "echo refused >&2; exit 1" }, LIMITED, /refused.*user namespaces/],
  [{ ...WORKING, bwrap: "echo Unknown option >&2; exit 1" }, LIMITED, /0\.8 or later/],
  [WORKING, 'tools: [Bash, "Read(src/**)"]', /Allow Read and deny what is secret/],
])(
  "where it cannot hold a limit, it names the cure and does not open (%#)",
  (programs, frontmatter, cure) => {
    const plan = planSandbox(launchWith(programs, frontmatter));
    expect(lostOf(plan)).toEqual([expect.stringMatching(cure)]);
    expect(plan.open).toThrow(cure);
  },
);

test("--no-sandbox runs on the text check, with a warning", () => {
  const plan = planSandbox(launchWith({}), { noSandbox: true });
  expect([plan.isolated, lostOf(plan)]).toEqual([false, []]);
  expect(plan.diagnostics).toMatchObject([{ code: "no-sandbox" }]);
});
