import { expect, test } from "vitest";
import { folderWith, step } from "../../test/pipeline-files.js";
import { findPipeline } from "../formats/find-pipelines.js";
import { checkPipeline } from "./check-pipeline.js";

async function warnings(code, steps) {
  const root = folderWith({ ".agents/pipelines/p.yaml": { steps } });
  const env = { HOME: folderWith() };
  const { diagnostics } = await checkPipeline(findPipeline("p", { root }), { env });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return diagnostics.filter((each) => each.code === code).map(({ message }) => message);
}
const says = (source, more) => step("a", { exec: { source }, ...more });
const fence = (language, text) => `\n\`\`\`${language}\n${text}\n\`\`\`\n`;

test.each([
  ["Run `git push origin <branch>` now.", "git push origin X"],
  ["Run `git push`, but do not force it.", "git push"],
  ["1. Look. Use these:\n   - `git log -3`\n   - `git push {{ input }}`", "git push X"],
  [`Then:${fence("bash", "git log -3\n./deploy.sh \\\n  --now")}`, "./deploy.sh --now"],
  [`Then:${fence("", "$ git push\nEverything up-to-date")}`, "git push"],
  [`Then:${fence("sh", "git push\nand that's all")}`, "git push"],
])("a prompt asks for a refused command: %j", async (prompt, command) => {
  expect(await warnings("refused-command", [says(prompt)])).toEqual([
    expect.stringContaining(`spells \`${command}\`, which navigator would refuse`),
  ]);
});

test.each([
  "Run `git log --oneline <file> | head`.",
  "Do NOT run `git push`.",
  "Use Read:\n1. Name the test command, such as `npm test`.",
  "Never run these:\n- `git push`\n- `rm -rf x`",
  `Don't do this:${fence("bash", "git push")}`,
  "A later step has the `git push` call. Use `git` and `the usual style`.",
  `Reply with:${fence("json", "git push")}${fence("", "Title: some words")}`,
  `On {{ forge.type }}, or else:${fence("bash", "glab mr create")}`,
])("no warning for %j", async (prompt) => {
  expect(await warnings("refused-command", [says(prompt)])).toEqual([]);
});

const build = (more) => says("Add the feature.", { persona: "craftsman", ...more });
const review = (more) => step("b", { dependencies: ["a"], ...more });
const onBranch = { workspace: { type: "worktree", branch: "fix/{{ run.id }}" } };
const script = (text) => ({ id: "a", type: "command", script: text });

test.each([
  ["a workspace of its own", 1, [build(), review()]],
  [
    "a gate between",
    1,
    [build(), { id: "g", dependencies: ["a"], gate: {} }, review({ dependencies: ["g"] })],
  ],
  ["a script that edits", 1, [script("prettier --write ."), review()]],
  ["a ref", 0, [build(), review({ workspace: { ref: "a" } })]],
  ["one branch", 0, [build(onBranch), review(onBranch)]],
  ["a read-only persona", 0, [says("Fix it."), review()]],
  ["a step that writes a report", 0, [build({ outputs: ["report.md"] }), review()]],
  ["work that is pushed", 0, [script("git commit -am x; git push"), review()]],
])("unshared changes, with %s: %i", async (_, count, steps) => {
  const expected = expect.stringMatching(/^Step "b": .*`workspace: \{ ref: a \}`/);
  expect(await warnings("unshared-workspace", steps)).toEqual(Array(count).fill(expected));
});

test.each([
  ["implementer", 1],
  ["github-analyst", 0],
  ["builder", 0],
  ["navigator", 0],
])("a forge's command with no token, under %s: %i", async (persona, count) => {
  const steps = [says(fence("bash", "git log -1\ngh issue view 1"), { persona })];
  const expected = expect.stringContaining(
    "`gh issue view 1`, but implementer has no token_scopes",
  );
  expect(await warnings("no-forge-token", steps)).toEqual(Array(count).fill(expected));
});

test.each([
  [undefined, 1],
  ["next", 1],
  ["main", 0],
])("a base that a shared workspace ignores, when its first is %s: %i", async (first, count) => {
  const from = (base) => ({ workspace: { ...onBranch.workspace, base } });
  const expected = expect.stringMatching(/^Step "b": `base: main` has no effect.* on a\.$/);
  expect(await warnings("no-effect", [step("a", from(first)), review(from("main"))])).toEqual(
    Array(count).fill(expected),
  );
});

test.each([
  ["{{ inptu }}", ["{{ input }}"]],
  ["{{ fnd.output.file }}", ["{{ find.output.file }}"]],
  ["{{ input }} {{ find.output }} {{ title }} {{ steps.build.output }} {{ item.output }}", []],
])("a misspelt placeholder in %s", async (text, meant) => {
  const find = step("find", { outputs: ["found.json"] });
  expect(await warnings("unknown-placeholder", [find, says(text)])).toEqual(
    meant.map((name) => expect.stringContaining(`Did you mean ${name}?`)),
  );
});
