import { describe, expect, test } from "vitest";
import { makeProject, permit, policyOf } from "../../test/project.js";
import { createGuard, parseCall } from "../index.js";

// Each test takes what a hint names out of its text, and then makes that call.

const root = makeProject({
  files: [
    ".env",
    ".env.example",
    "web/.env.local",
    "secrets/a/key",
    "src/a.ts",
    "dist/a.js",
    "id.pem",
  ],
});
const shell = (policy, command) => policy.check({ tool: "Bash", input: { command } });
const SECRETS = ["Read(**/.env*)", "Read(secrets/**)", "Read(id.pem)"];

describe("another form of the command", () => {
  const policy = permit(
    ["*"],
    [
      ...SECRETS,
      "Bash(rm -rf /*)",
      "Bash(sudo *)",
      "Bash(git push --force*)",
      "Bash(npm publish*)",
    ],
    { root },
  );

  test.each([
    [`rm -rf ${root}/dist`, "rm -rf ./dist"],
    ["sudo make install", "make install"],
    ["git push -f origin main", "git push origin main"],
    ["grep -rn KEY web", "grep -rn KEY web --exclude='.env*'"],
    ["grep -r 'a > b' web 2>/dev/null", "grep -r 'a > b' web --exclude='.env*' 2>/dev/null"],
    ["grep -r -- -x web", "grep -r --exclude='.env*' -- -x web"],
    ["rg --hidden KEY web", "rg --hidden KEY web -g '!.env*'"],
    [
      "grep -r KEY .",
      expect.stringMatching(/^(?=.*--exclude-dir='secrets')(?=.*id\.pem)(?=.*\.env\*)/),
    ],
  ])("%s", (command, expected) => {
    const line = (each) => `npm test && ${each} | head`;
    const { verdict, hint } = shell(policy, line(command));
    const [, rewrite] = /in its place: `(.*)`/.exec(hint) ?? [];
    expect([verdict, rewrite]).toEqual(["deny", expected]);
    expect(shell(policy, line(rewrite)).verdict).toBe("allow");
  });

  test.each([
    "rm -rf /usr",
    `cd web && rm -rf ${root}/dist`,
    "sudo npm publish",
    "grep -r KEY .env web",
    "grep -r KEY secrets",
  ])("none is offered for %s", (command) => {
    expect(shell(policy, command).hint).not.toContain("in its place: `");
  });

  test("the rest of a line is said to need sending again, when there is one", () => {
    expect(shell(policy, "npm test && npm publish").hint).toContain("Nothing in the line has run");
    expect(shell(policy, "npm test").verdict).toBe("allow");
    expect(shell(policy, "npm publish | tail").hint).toMatch(/^Go on without it/);
  });
});

describe("another tool", () => {
  const tools = ["Read", "Grep", "Glob", "Edit", "Write(docs/**)", "WebFetch", "Bash(git log *)"];
  const policy = permit(tools, SECRETS, { root });
  const toolOf = ({ hint }) => /^Use the (\w+) tool/.exec(hint)?.[1];

  test.each([
    ["cat src/a.ts", "Read", "src/a.ts"],
    ["cd src && sed -n 1,9p a.ts", "Read", "src/a.ts"],
    ["grep -rn parse src", "Grep", "src"],
    ["find src -name '*.ts'", "Glob", "src"],
    ["sed -i s/a/b/ src/a.ts", "Edit", "src/a.ts"],
    ["cat > docs/a.md <<'X'\ntext\nX", "Write", "docs/a.md"],
    ["curl -s https://example.com/a", "WebFetch", "https://example.com/a"],
  ])("%s", (command, tool, argument) => {
    expect(toolOf(shell(policy, command))).toBe(tool);
    expect(policy.verdict(`${tool}(${argument})`)).toBe("allow");
  });

  test.each(["cat .env", "cat src/a.ts .env", "touch src/b.ts", "node src/a.ts"])(
    "none is named for %s",
    (command) => expect(toolOf(shell(policy, command))).toBeUndefined(),
  );

  test("it has the host's name, and is not named if the host lacks it", async () => {
    const guard = createGuard(policy, { tools: { run: { as: "Bash" }, open: { as: "Read" } } });
    const named = async (command) =>
      toolOf(await guard.decide({ tool: "run", input: { command } }));
    expect([await named("cat src/a.ts"), await named("ls src")]).toEqual(["open", undefined]);
  });
});

test("every rule that a hint lists for a refused tool allows a call", () => {
  const policy = policyOf({
    tools: ["Read", "Grep", "Edit", "Bash", "WebFetch", "Skill"],
    permissions: {
      allowed_tools: ["Read", "Glob", "Edit", "Bash(git log)", "WebFetch", "Skill"],
      deny: ["Edit"],
    },
    skills: [],
    sandbox: { allowed_domains: [] },
  });
  const listed = /Allowed: (.*)\.$/.exec(policy.decide("Write(a)").hint)[1].split(", ");
  expect(listed).toEqual(["Read", "Bash(git log)"]);
  expect(listed.map((call) => policy.verdict(call))).toEqual(["allow", "allow"]);
});

test("of many shell rules, a hint lists the nearest", () => {
  const rules = Array.from({ length: 60 }, (_, n) => `Bash(tool${n} *)`);
  const policy = permit([...rules, "Bash(git log *)", "Bash(git branch --list *)", "Read"]);
  expect(shell(policy, "git branch new").hint).toMatch(/^Allowed: Bash\(git branch --list \*\)\. /);
  expect(shell(policy, "make").hint).toMatch(/^Rules allow some uses of: tool0, .* and more\. /);
  expect(policy.decide("Write(a)").hint).toBe(
    "Use another tool. Allowed: Bash (for some calls), Read.",
  );
});

test("a secret's example is named only if it may be read", () => {
  const excepting = permit(["Read"], [{ rule: SECRETS[0], except: [".env.example"] }], { root });
  const [, twin] = /Read (\S+) in its place/.exec(excepting.decide("Read(.env)").hint);
  expect(excepting.verdict(`Read(${twin})`)).toBe("allow");
  expect(permit(["Read"], SECRETS, { root }).decide("Read(.env)").hint).not.toContain("example");
});

test.each([
  "Write(.git/hooks/pre-commit)",
  "Edit(app/[id]/{a}/.mcp.json)",
  "Bash(echo > wave.yaml)",
  "Write(/srv/[data]/a.txt)",
  "Read(~/.npmrc)",
  "Bash(cat ~/.aws/credentials)",
])("the rule that a hint asks the user for opens %s", (text) => {
  const call = { ...parseCall(text), unattended: true };
  const decide = (...more) => permit(["*", ...more], ["Agent"], { root }).check(call);
  const [rule] = /(?:Read|Write)\(.*?\)/.exec(decide().hint);
  expect(decide(rule).verdict).toBe("allow");
});

test("a write outside the project is sent to where the persona may write", () => {
  const call = { ...parseCall("Write(/srv/a)"), unattended: true };
  expect(permit(["Write(docs/**)"]).check(call).hint).toBe("Allowed: Write(docs/**).");
  const policy = permit(["Write"], [], { root });
  const [, folder] = /Write inside (\S+)/.exec(policy.check(call).hint);
  for (const path of [`${folder}/a`, "/tmp/new-name"])
    expect(policy.check({ ...call, input: { file_path: path } }).verdict).toBe("allow");
});

test("the entry that a hint asks for opens the port", () => {
  const decide = (...hosts) =>
    policyOf({ sandbox: { allowed_domains: ["example.com", ...hosts] } }).decide(
      "WebFetch(http://127.0.0.1:8080/)",
    );
  expect(decide(/"(localhost:\d+)"/.exec(decide().hint)[1]).verdict).toBe("allow");
});

test.each([
  ["git log $(cat list)", "in quotes after `--`", 'git log -- "$(cat list)"'],
  ["git -c core.pager=less log", "Run it without -c", "git log"],
  ["git log --output=out.txt", "print its result", "git log"],
  ["git log > out.txt", "/dev/null is free", "git log > /dev/null"],
  ['git log > "$(cat list)"', "Write the path out", "git log > /dev/null"],
  [
    'git log | sed "s/a/$(cat list)/"',
    "sed --sandbox",
    'git log | sed --sandbox -e "s/a/$(cat list)/"',
  ],
  ['git log | awk "/$(cat list)/"', "awk -v", `git log | awk -v n="$(cat list)" '$0 ~ n'`],
  ["git log | sh", "Allowed: ", "git log | head | grep a | wc -l"],
  ["git log >! out", "Write > or >|", "git log >| /dev/null"],
  ["git log =ls", "Quote the =", "git log '='ls"],
  ["git log -- ***/a", "Write **/", "git log -- **/a"],
])("advice in words can be followed: %s", (command, advice, followed) => {
  const allows = ["Bash(git log *)", "Bash(cat *)", "Bash(sed *)", "Bash(awk *)"];
  const policy = permit(command.includes(">!") ? [...allows, "Write"] : allows, SECRETS, { root });
  expect(shell(policy, command).hint).toContain(advice);
  expect(shell(policy, followed).verdict).toBe("allow");
});
