import { describe, expect, test } from "vitest";
import { createProject, DEV, TESTER } from "../test/project.js";

describe("a hidden file", () => {
  const FILES = {
    ".gitignore": ".env\n",
    ".env.example": "KEY=example\n",
    ".env": "KEY=quince\n",
    "api/.env": "quince",
  };

  test("has its tracked twin as a stand-in, and the model is told once", async () => {
    const project = createProject(FILES);
    const { say } = project.open(DEV);
    expect(await say("true")).toBe("");
    expect(await say("cat .env")).toMatch(
      /^KEY=example\nSandbox: .env is hidden by Read\(\*\*\/.env\*\).*sandbox.stand_ins/,
    );
    expect(await say("cat .env")).toBe("KEY=example");
  });

  test("stays hidden and whole, whatever a program does", async () => {
    const project = createProject(FILES);
    const { say } = project.open(DEV);
    const first = await say(
      "mv api b; ln .env c; ln -sf .env d; cat api/.env b/.env c d; echo x > .env; chmod +w .env; echo x > .env; ln -sf .env .env.example",
    );
    expect(first + (await say("cat .env d; grep -r quince ."))).not.toContain("quince");
    expect([".env", "api/.env"].map(project.read)).toEqual(["KEY=quince\n", "quince"]);
  });

  test("is hidden from the next command on when the user creates it", async () => {
    const project = createProject();
    const { say } = project.open(DEV);
    await say("true");
    project.write("deep/er/.env.local", "quince");
    expect(await say("cat deep/er/.env.local")).not.toContain("quince");
  });

  test("can have a stand-in of the persona's choice, or be opened to programs", async () => {
    const project = createProject({ ...FILES, "test.env": "KEY=test" });
    const { say } = project.open({
      ...DEV,
      sandbox: { stand_ins: { ".env": "test.env" }, readable: ["api/.env"] },
    });
    expect(await say("cat .env api/.env")).toMatch(/^KEY=testquince/);
    expect(() => project.open({ ...DEV, sandbox: { stand_ins: { ".env": "api/.env" } } })).toThrow(
      "may read",
    );
  });

  test("a tracked folder is hidden without git taking it for changed", async () => {
    const project = createProject({ "secrets/a/key": "quince" });
    project.write("secrets/untracked", "quince");
    const { say } = project.open({
      permissions: { allowed_tools: ["Bash"], deny: ["Read(secrets/**)"] },
    });
    expect(
      await say(
        "grep -r quince secrets; echo x > README.md; git commit -qam edit; git show --stat --format=",
      ),
    ).toMatch(/^README.md .*\n 1 file changed[^\n]*$/);
  });
});

test("credential stores are hidden, and a registry's address is not", async () => {
  const stores = [
    "~/.ssh/id",
    "~/.aws/credentials",
    "~/.kube/config",
    "~/.netrc",
    "~/.config/gh/hosts.yml",
    "~/.cache/huggingface/token",
  ];
  const npmrc = "registry=http://me:quince@localhost:4873/\n//localhost:4873/:_authToken=quince\n";
  const project = createProject({
    ...Object.fromEntries(stores.map((name) => [name, "quince"])),
    "~/.npmrc": npmrc,
  });
  const told = await project.open(DEV).say(`cat ${stores.join(" ")} ~/.npmrc`);
  expect(told).not.toContain("quince");
  expect(told).toContain("registry=http://localhost:4873/");
  expect(told).toContain("sandbox.readable");
});

describe("/tmp", () => {
  test("lasts for the run, is the file tools' too, and is not the machine's", async () => {
    const project = createProject();
    const sandbox = project.open(DEV);
    const file_path = `/tmp/note-${process.pid}.txt`;
    await sandbox.say(`echo hello > ${file_path}`);
    const { input } = sandbox.policy.check({ tool: "Read", input: { file_path } });
    expect([project.read(input.file_path), project.exists(file_path)]).toEqual(["hello\n", false]);
    expect(await sandbox.say(`cat ${file_path}`)).toBe("hello");
    expect(await project.open(DEV).say(`cat ${file_path}`)).toContain("No such file");
    await sandbox.close();
    expect(project.exists(input.file_path)).toBe(false);
  });

  test("a link in it does not lead a file tool past a deny", async () => {
    const project = createProject({ ".env": "quince" });
    const sandbox = project.open(DEV);
    await sandbox.say('ln -s "$PWD" /tmp/way; ln -s /tmp/way /tmp/other');
    const ruleOf = (tool, file_path) => sandbox.policy.check({ tool, input: { file_path } }).rule;
    expect(ruleOf("Read", "/tmp/other/.env")).toBe("Read(**/.env*)");
    expect(ruleOf("Write", "/tmp/way/migrations/1.sql")).toBe("Write(migrations/**)");
  });
});

describe.each([
  ["may write", DEV],
  ["writes nothing", { permissions: { ...TESTER.permissions, deny: DEV.permissions.deny } }],
])("beside hidden files, a persona that %s", (_, persona) => {
  test("can walk and copy the whole project", async () => {
    const project = createProject({
      ".env": "KEY=quince\n",
      ".envs/a": "quince\n",
      "migrations/1.sql": "",
      ".husky/_/pre-commit": "",
      "a.test.js": 'require("node:test")("a", () => {});',
    });
    const line = "node --test >/dev/null && cp -rL . /tmp/copy && find -L . -type l && echo done";
    expect((await project.open(persona).run(line)).stdout).toBe("done\n");
  });
});

test("beside a hidden file, a command can make git's own lists", async () => {
  const project = createProject({ ".env": "KEY=quince\n" });
  project.user("rm .git/info/exclude");
  const { say } = project.open(DEV);
  await say("echo out >> .git/info/exclude; echo '/*' > .git/info/sparse-checkout");
  expect(await say("cat .git/info/[es]*")).toBe("out\n/*");
  expect(project.user("cat .git/info/[es]*")).toBe("out\n/*\n");
});
