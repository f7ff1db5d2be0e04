import { readdirSync, readlinkSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { createProject, DEV, TESTER } from "../test/project.js";

const setAside = (text) => /(?:moved to|is in) (\S+?)(?:\.| instead\.) /.exec(text)?.[1];

describe("a persona that may write", () => {
  test("writes the project, and not what it is denied, however it tries", async () => {
    const project = createProject({ "db/migrations/1.sql": "one", "src/a.lock": "lock" });
    const deny = ["Write(db/migrations/**)", "Write(*.lock)"];
    const { say, blocks } = project.open({ permissions: { allowed_tools: ["Bash"], deny } });
    const told =
      await say(`echo ok > src/new; echo x > db/migrations/1.sql; touch db/migrations/2.sql
      mv db other; rm src/a.lock; mv src/a.lock b; ln src/a.lock c; echo x > ../outside; echo x > ~/.bashrc
      git mv README.md db/ && git add src && git commit -qm moved`);
    expect(project.user("git ls-files; git status -s").split("\n")).toEqual([
      ...["db/README.md", "db/migrations/1.sql", "src/a.lock", "src/new"],
      ...(project.exists("b") ? ["?? b"] : []),
      "",
    ]);
    expect(["db/migrations/1.sql", "src/a.lock"].map(project.read)).toEqual(["one", "lock"]);
    expect(["../outside", "~/.bashrc"].map(project.exists)).toEqual([false, false]);
    expect(told).toContain('add "db/migrations/1.sql" to sandbox.writable');
    expect(blocks.map(({ decision }) => decision.rule)).toContain("Write(db/migrations/**)");
  });

  test("a forbidden file that a program creates is moved somewhere named", async () => {
    const project = createProject();
    const { say } = project.open(DEV);
    const told = await say(
      "mkdir -p migrations .claude; echo new > migrations/1.sql; echo {} > .claude/settings.json",
    );
    expect(["migrations", ".claude/settings.json"].map(project.exists)).toEqual([false, false]);
    expect(project.read(`${setAside(told.slice(told.indexOf("migrations,")))}/1.sql`)).toBe(
      "new\n",
    );
  });

  test("so is one in a folder that the program then closes", async () => {
    const project = createProject();
    await project
      .open(DEV)
      .say("mkdir -p migrations/a; touch migrations/a/1; chmod 555 migrations/a migrations .");
    expect(project.exists("migrations")).toBe(false);
    project.user("chmod -R u+w . ~");
  });

  test("so is one that a program in the background creates", async () => {
    const project = createProject();
    const sandbox = project.open(DEV);
    await sandbox.say("(sleep 0.3; touch .mcp.json done) >/dev/null 2>&1 &");
    await vi.waitFor(() => expect(project.exists("done")).toBe(true), 10_000);
    await sandbox.close();
    expect(project.exists(".mcp.json")).toBe(false);
  });

  test("a file that the user creates stays, between commands and while one waits", async () => {
    const project = createProject();
    const { say } = project.open(DEV);
    await say("true");
    project.write(".mcp.json", "{}");
    const waiting = say("mkfifo go; touch started; cat go; rm go");
    await vi.waitFor(() => expect(project.exists("started")).toBe(true), 10_000);
    await new Promise((resolve) => setTimeout(resolve, 700));
    project.write("migrations/1.sql", "mine");
    await new Promise((resolve) => setTimeout(resolve, 700));
    project.user("echo > go");
    await waiting;
    await say("echo x > migrations/1.sql");
    expect([".mcp.json", "migrations/1.sql"].map(project.read)).toEqual(["{}", "mine"]);
  });

  test("a protected link is put back, and what it leads to cannot change", async () => {
    const project = createProject({ "shared/mcp.json": "{}" });
    symlinkSync("shared/mcp.json", project.path(".mcp.json"));
    await project.open(DEV).say("echo x > shared/mcp.json; rm .mcp.json; echo x > .mcp.json");
    expect([readlinkSync(project.path(".mcp.json")), project.read(".mcp.json")]).toEqual([
      "shared/mcp.json",
      "{}",
    ]);
  });

  test("a new link with a forbidden name goes, and what it leads to stays", async () => {
    const project = createProject({ "src/a.js": "mine" });
    await project.open(DEV).say("ln -s src migrations; ln -s README.md .mcp.json");
    expect(project.user("git status -s")).toBe("");
  });

  test("a link in a folder's place gives no protected name a file", async () => {
    const project = createProject();
    await project.open(DEV).say("mkdir x; echo {} > x/settings.json; ln -s x .claude");
    expect([".claude", "x/settings.json"].map(project.exists)).toEqual([false, true]);
  });

  test("the user's own link in a folder's place stays, and protects what lies beyond", async () => {
    const project = createProject({ "shared/settings.json": "{}" });
    symlinkSync("shared", project.path(".claude"));
    await project
      .open(DEV)
      .say("echo x | tee .claude/settings.json .claude/settings.local.json shared/a; rm .claude");
    expect(readdirSync(project.path(".claude"))).toEqual(["a", "settings.json"]);
    expect(project.read(".claude/settings.json")).toBe("{}");
  });

  test("git's settings and hooks cannot change, and a clone or a package keeps its own", async () => {
    const project = createProject({ ".gitignore": "node_modules\ndist\n" });
    const before = project.read(".git/config");
    const { say } = project.open(DEV);
    await say("echo x >> .git/config; echo /tmp > .git/commondir; mv .git x");
    await say(`git clone -q . copy
      mkdir -p node_modules/a dist/p; touch node_modules/a/.mcp.json dist/p/PERSONA.md`);
    expect([project.read(".git/config"), project.exists(".git/commondir")]).toEqual([
      before,
      false,
    ]);
    expect(
      ["copy/.git/config", "node_modules/a/.mcp.json", "dist/p/PERSONA.md"].map(project.exists),
    ).toEqual([true, true, true]);
  });

  test("sandbox.writable opens a denied file, and a folder outside", async () => {
    const project = createProject({
      "migrations/1.sql": "",
      "migrations/2.sql": "",
      "~/notes/a": "",
    });
    const sandbox = { writable: ["migrations/1.sql", "~/notes"] };
    await project.open({ ...DEV, sandbox }).say("echo x | tee migrations/* ~/notes/b");
    expect(["migrations/1.sql", "migrations/2.sql", "~/notes/b"].map(project.read)).toEqual([
      "x\n",
      "",
      "x\n",
    ]);
  });

  test("hundreds of denied files hold, and their neighbours can be written", async () => {
    const names = Array.from({ length: 400 }, (_, at) => [`snaps/${at}.snap`, "old"]);
    const project = createProject(Object.fromEntries(names));
    const { say } = project.open({
      permissions: { allowed_tools: ["Bash"], deny: ["Write(*.snap)"] },
    });
    await say("echo x | tee snaps/1.snap snaps/new.txt; rm snaps/2.snap README.md");
    expect(project.user("git status -s")).toBe(" D README.md\n?? snaps/new.txt\n");
  });
});

describe("a persona that may not write source", () => {
  const FILES = {
    ".gitignore": "dist\nnode_modules\n*.log\n.env\n",
    "packages/a/index.js": "source",
    ".env": "A=1",
  };

  test("its programs make and remake ignored output, and change nothing else", async () => {
    const project = createProject({ ...FILES, "dist/stale": "", "node_modules/a/index.js": "" });
    const { say } = project.open(TESTER);
    const told =
      await say(`rm -rf dist && mkdir dist packages/a/dist && echo out | tee dist/a packages/a/dist/b test.log node_modules/.cache
      echo x > packages/a/index.js; echo x > top.txt; echo x > README.md; echo x > .env`);
    expect(project.user("git status -s")).toBe("");
    expect(
      ["dist/a", "packages/a/dist/b", "test.log", "node_modules/.cache"].map(project.read),
    ).toEqual(Array(4).fill("out\n"));
    expect([project.exists("dist/stale"), project.read(".env")]).toEqual([false, "A=1"]);
    for (const name of ["packages/a/index.js", "top.txt", "README.md"])
      expect(told).toContain(`add "${name}" to sandbox.writable`);
    expect(project.read(setAside(told.slice(told.indexOf("top.txt,"))))).toBe("x\n");
  });

  test("a server that made a folder does not remove what is put there later", async () => {
    const project = createProject(FILES);
    const { say } = project.open(TESTER);
    await say("mkdir dist; touch dist/a; sleep 60 >/dev/null 2>&1 &");
    await say("mkdir dist/sub; touch dist/b");
    project.write("dist/c", "");
    await say("true");
    expect(readdirSync(project.path("dist"))).toEqual(["a", "b", "c", "sub"]);
  });

  test("a write in a submodule does not cost the output beside it", async () => {
    const project = createProject(FILES);
    project.user("git clone -q . lib; git add lib 2>/dev/null");
    await project.open(TESTER).say("touch a.log lib/new z.log");
    expect(["a.log", "lib/new", "z.log"].map(project.exists)).toEqual([true, false, true]);
  });

  test("output that a program closes to its owner stops no later command", async () => {
    const project = createProject(FILES);
    const { say } = project.open(TESTER);
    await say(
      "mkdir -p dist/a; echo x > dist/a/b; echo y > dist/c; chmod 0 dist/a dist/c; touch z.log",
    );
    expect([project.exists("z.log"), await say("cat dist/a/b dist/c")]).toEqual([true, "x\ny"]);
  });

  test("a watcher that keeps remaking its output stops no command", async () => {
    const { say } = createProject(FILES).open(TESTER);
    await say(
      "while :; do mkdir -p dist/{a,b,c}; touch dist/{a,b,c}/{1..9}; rm -r dist; done >/dev/null 2>&1 &",
    );
    for (let round = 0; round < 30; round++) expect(await say("echo ok")).toBe("ok");
  });

  test("a command leaves no mount for the next to copy", async () => {
    const { say } = createProject(FILES).open(TESTER);
    const count = () => say("wc -l </proc/self/mountinfo");
    expect(await count()).toBe(await count());
  });

  test("nothing is removed but output", async () => {
    const project = createProject({ ...FILES, "packages/a/dist/b": "" });
    await project.open(TESTER).say("rm -rf packages .git; touch packages");
    expect([project.user("git status -s"), project.exists("packages/a/dist")]).toEqual(["", false]);
  });

  test("the user works on meanwhile, and the checkout never holds a file of ours", async () => {
    const project = createProject(FILES);
    const before = readdirSync(project.root);
    const sandbox = project.open({ ...TESTER, sandbox: { writable: ["~/signals"] } });
    project.write("~/signals/.keep", "");
    const busy = sandbox.say("touch ~/signals/started; until [ -e ~/signals/go ]; do :; done");
    await vi.waitFor(() => expect(project.exists("~/signals/started")).toBe(true), 10_000);
    expect(readdirSync(project.root)).toEqual(before);
    project.user(
      "echo mine > notes.md; git add -A; git commit -qm mine; git config a.b c; touch ~/signals/go",
    );
    expect(await busy).toBe("");
    expect(project.user("git show --name-only --format=; git status -s")).toBe("notes.md\n");
    expect(await sandbox.say("cat notes.md")).toBe("mine");
  });

  test("its write allows hold for programs", async () => {
    const project = createProject({ "docs/a.md": "", "src/a.js": "", "CHANGELOG.md": "" });
    const allowed_tools = ["Bash(sh *)", "Write(docs/**)", "Edit(*.md)"];
    await project
      .open({ permissions: { allowed_tools } })
      .say("echo x | tee docs/b.txt CHANGELOG.md src/new.md src/a.js");
    expect(project.user("git status -s")).toBe(" M CHANGELOG.md\n?? docs/b.txt\n?? src/new.md\n");
  });
});
