import { expect, test } from "vitest";
import { bash, readFile } from "../../../packages/claude/test/turns.js";
import { read } from "../../../packages/pipeline/test/scripted-run.js";
import { personaFile } from "../test/sandboxed-run.js";
import { createWaveProject } from "../test/wave-project.js";

const BRANCH = "012-empty-input";
const BLANKS = {
  NUMBER: 12,
  ISSUE_NUMBER: 12,
  "OWNER/REPO": "acme/app",
  BRANCH_NAME: BRANCH,
  "short description": "accept empty input",
  "concise title": "Accept empty input",
};
const JUDGE = { '"verdict": "pass"': ['{"verdict": "pass", "reason": "Sound."}'] };

const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
const withoutLineNumbers = (text) => text.replace(/^ *\d+\t/gm, "");
const pathsUnder = (title, prompt) =>
  prompt
    .split(`\n## ${title}\n`)
    .at(-1)
    .split("\n## ")[0]
    .match(/(?<=^- )\.agents\/[\w./-]+/gm);

/** Runs the prompt's own code that starts with these words, with its blanks filled in. */
const asPrompted =
  (start) =>
  ({ prompt }) => {
    const fenced = [...prompt.matchAll(/```bash\n(.*?)```/gs)].map(([, code]) => code.trim());
    const code = [...fenced, ...prompt.split("`")].find((each) => each.startsWith(start));
    return bash(code.replace(/<(\w[^<>\n]*)>/g, (_, blank) => BLANKS[blank] ?? "Empty input."));
  };
const readInputs = ({ prompt }) => pathsUnder("Inputs", prompt).map(readFile);

/** Hands over the step's output in the way that its prompt asks for. */
const handOver = (make) => (seen) => {
  const made = make(seen);
  const text = typeof made === "string" ? made : JSON.stringify(made);
  if (seen.prompt.includes("your final reply becomes this file")) return text;
  return write(pathsUnder("Outputs", seen.prompt)[0], text);
};

const troubleIn = ({ steps }) =>
  steps
    .filter((step) => step.status !== "completed" || step.refusals || step.brokenContracts)
    .map(({ id, status, refusals = [], brokenContracts = [] }) =>
      [id, status].concat(refusals, brokenContracts),
    );

test("impl-issue takes an issue to a pull request", async () => {
  const specs = ["plan", "spec", "tasks"].map((name) => `specs/${BRANCH}/${name}.md`);
  const fixed = 'exports.parse = (text) => text.split(",").filter(Boolean);\n';
  const script = {
    ...JUDGE,
    "You are fetching an issue": [
      asPrompted("gh issue view"),
      handOver(({ told }) => {
        const { number, title, body, url } = JSON.parse(told[0]);
        const scores = { quality_score: 90, complexity: "trivial", skip_steps: [] };
        return {
          implementable: true,
          issue: { number, title, body, url, repository: "acme/app" },
          assessment: { ...scores, branch_name: BRANCH },
        };
      }),
    ],
    "You are creating an implementation plan": [
      readInputs,
      asPrompted("git checkout -b"),
      ({ told }) => {
        const { issue } = JSON.parse(withoutLineNumbers(told[0]));
        return specs.map((path) => write(path, `# ${issue.title}\n`));
      },
      handOver(() => ({ issue_number: 12, branch_name: BRANCH })),
    ],
    "You are implementing an issue": [
      readInputs,
      [...specs, "parse.js"].map(readFile),
      write("parse.test.js", 'require("assert").deepEqual(require("./parse").parse(""), []);\n'),
      asPrompted("node --test"),
      write("parse.js", fixed),
      asPrompted("node --test"),
      asPrompted("git add -A"),
    ],
    "for the implemented issue": [
      readInputs,
      asPrompted("git push"),
      asPrompted("gh pr create"),
      asPrompted("gh pr edit"),
      handOver(({ told }) => {
        const [pr_url, number] = /https:\S+\/pull\/(\d+)/.exec(told[2]) ?? [];
        return { pr_url, pr_number: Number(number), branch: BRANCH, summary: "Opened." };
      }),
    ],
  };
  const files = {
    "wave.yaml": "project:\n  test_command: node --test\n",
    "parse.js": 'exports.parse = (text) => text.split(",");\n',
  };
  const issues = { 12: { title: "Empty input gives one item", body: "It should give none." } };
  const project = await createWaveProject(script, files, issues);
  const { run, github, shell, api } = project;
  // The first prompt has `implementer` read the issue. The built-in one has no token and no network.
  project.write(
    "~/.agents/personas/implementer/PERSONA.md",
    personaFile({
      name: "implementer",
      extends: "implementer",
      token_scopes: ["issues:read"],
      sandbox: { allowed_domains: [new URL(github.origin).host] },
    }),
  );

  const { stdout, result } = await run("impl-issue", "--input", "acme/app 12");

  // The prompt calls asking for a reviewer optional, so the built-in commenter will do.
  expect(troubleIn(result)).toEqual([
    ["create-pr", "completed", expect.stringMatching(/^`gh pr edit /)],
  ]);
  const remote = (words) => shell(`git -C ${github.gitDir} ${words}`).trimEnd().split("\n");
  expect(remote("branch --format='%(refname:short)'")).toEqual([BRANCH, "main"]);
  expect(remote(`log --format=%s main..${BRANCH}`)).toEqual([expect.stringContaining("#12")]);
  expect(remote(`diff --name-only main ${BRANCH}`)).toEqual([
    "parse.js",
    "parse.test.js",
    ...specs,
  ]);
  expect(remote(`show ${BRANCH}:parse.js ${BRANCH}:${specs[1]}`)).toEqual([
    fixed.trim(),
    `# ${issues[12].title}`,
  ]);
  expect(github.pulls).toEqual([
    {
      title: BLANKS["concise title"],
      body: expect.stringContaining("#12"),
      head: BRANCH,
      base: "main",
    },
  ]);
  expect(stdout).toContain(`${github.origin}/acme/app/pull/1`);
  const testRuns = api.results().filter(({ call }) => call.input.command === "node --test");
  expect(testRuns.map(({ isError }) => isError)).toEqual([true, false]);
  expect(shell("git status --porcelain --ignored; git branch")).toBe("* main\n");
});

test("ops-parallel-audit reports one result for each audit", async () => {
  const scan = (type) => [
    { tool: "Grep", input: { pattern: type, path: "project/src", output_mode: "content" } },
    handOver(({ told }) => ({ findings: [{ type, severity: "high", evidence: told[0] }] })),
  ];
  const digest = (title) => [
    readInputs,
    handOver(
      ({ told }) =>
        `# ${title}\n${told
          .join()
          .match(/MARK-\d/g)
          .join(" ")}\n`,
    ),
  ];
  const script = {
    ...JUDGE,
    "Perform a comprehensive security": scan("security"),
    "Perform a deep-dive": digest("Verified"),
    "Synthesize the injected scan": digest("Security"),
    "lightweight dead code scan": scan("dead-code"),
    "duplicate or overlapping": scan("duplicate"),
    "Synthesize the merged findings": digest("All"),
  };
  const files = { "src/app.go": "// security MARK-1\n// dead-code MARK-2\n// duplicate MARK-3\n" };
  const { run, api } = await createWaveProject(script, files);

  const { result } = await run("ops-parallel-audit", "--input", "src");

  expect(troubleIn(result)).toEqual([]);
  expect(api.results().filter(({ isError }) => isError)).toEqual([]);
  const made = Object.fromEntries(
    result.steps.map(({ id, artifacts }) => [id, read(artifacts[0])]),
  );
  const finding = (type, mark) => ({
    findings: [{ type, evidence: expect.stringContaining(mark) }],
  });
  const items = [
    "# Security\nMARK-1 MARK-1\n",
    finding("dead-code", "MARK-2"),
    finding("duplicate", "MARK-3"),
  ];
  expect(JSON.parse(made["run-audits"])).toMatchObject(items);
  expect(JSON.parse(made["merge-findings"])).toMatchObject(items);
  expect(made.report).toBe("# All\nMARK-1 MARK-1 MARK-2 MARK-3\n");
});
