import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bash, readFile, writeFile } from "../../../packages/claude/test/turns.js";
import { fetched } from "../../../packages/host-kit/test/fetched.mjs";
import { createRepository, personaFile, USERS } from "../test/sandboxed-run.js";

const scripts = (entries) => JSON.stringify({ name: "app", version: "1.0.0", scripts: entries });
const SERVER = 'require("http").createServer((_, r) => r.end("up")).listen(process.argv[2])';
const fetchFrom = (port) =>
  bash(`curl -sS --retry 20 --retry-delay 1 --retry-connrefused localhost:${port}`);

describe.each(Object.keys(USERS))("as %s, ordinary work finishes in the sandbox", (user) => {
  test("the user commits during a reviewer's tests, and the checkout holds nothing of ours", async () => {
    const repo = await createRepository(user, [bash("npm test")], {
      ".gitignore": "node_modules\n",
      "node_modules/.keep": "",
      "package.json": scripts({
        test: "ls -A; touch node_modules/started; until [ -e node_modules/go ]; do sleep 0.1; done",
      }),
    });
    const before = readdirSync(repo.root);
    const running = repo.run("reviewer");
    await vi.waitFor(() => expect(repo.exists("node_modules/started")).toBe(true), 60_000);
    expect(readdirSync(repo.root)).toEqual(before);
    repo.shell(
      "echo mine > notes.md; git add -A; git commit -qm mine; git config a.b c; touch node_modules/go",
    );
    const { told, refusals } = await running;
    expect(told[0].trim().split("\n").slice(-before.length).sort()).toEqual(before.sort());
    expect([refusals, repo.shell("git show --name-only --format=; git status -s")]).toEqual([
      [],
      "notes.md\n",
    ]);
  });

  test("a switch of branches is done whole or refused whole", async () => {
    const locked = {
      editor: ".vscode/settings.json",
      persona: "dev.md",
      schema: "migrations/1.sql",
    };
    const steps = [...Object.keys(locked), "plain"].map((name) =>
      bash(`git checkout -q ${name}; git commit -qam x; git branch --show-current`),
    );
    const repo = await createRepository(user, steps, {
      [locked.editor]: "{}",
      [locked.schema]: "",
    });
    for (const [name, file] of Object.entries({ ...locked, plain: "README.md" }))
      repo.shell(
        `git checkout -qb ${name}; echo ${name} | tee -a ${file} README.md; git commit -qam ${name}; git checkout -q main`,
      );
    const history = repo.shell("git for-each-ref");
    const { told } = await repo.run("dev.md");
    Object.values(locked).forEach((file, at) => {
      expect(told[at]).toContain(file);
      expect(told[at]).toMatch(/^main$/m);
    });
    expect(repo.shell("git for-each-ref; git status -sb")).toBe(`${history}## plain\n`);
  });

  test("git works beside a tracked .env.example, and tests see it in place of .env", async () => {
    const steps = [
      "echo edit >> README.md; echo new > new.txt; git stash -uq && git status -s && git stash pop -q && git status -s",
      "git diff --stat && git add -A && git commit -qm one && echo more >> new.txt && git commit -qam two",
      "npm test",
    ];
    const repo = await createRepository(user, steps.map(bash), {
      ".gitignore": ".env\n",
      ".env.example": "KEY=example\n",
      ".env": "KEY=quince\n",
      "package.json": scripts({ test: ". ./.env && echo passed with $KEY" }),
    });
    const { told, refusals } = await repo.run("dev.md");
    expect(told[0].trim()).toBe("M README.md\n?? new.txt");
    expect(repo.shell("git log --format=%s --name-only -2; git status -s")).toBe(
      "two\n\nnew.txt\none\n\nREADME.md\nnew.txt\n",
    );
    expect(told[2]).toMatch(/passed with example.*sandbox\.stand_ins/s);
    expect([refusals, repo.read(".env")]).toEqual([[], "KEY=quince\n"]);
  });

  test("tsx runs, servers answer later commands, and /tmp is shared with the file tools", async () => {
    const note = `/tmp/note-${crypto.randomUUID()}.txt`;
    const steps = [
      bash("npm test"),
      bash("nohup node server.js 3000 >/dev/null 2>&1 &"),
      fetchFrom(3000),
      { tool: "Bash", input: { command: "node server.js 3001", run_in_background: true } },
      fetchFrom(3001),
      bash(`echo noted > ${note}`),
      readFile(note),
    ];
    const repo = await createRepository(user, steps, {
      "server.js": SERVER,
      "t.ts": 'const word: string = "typed"; console.log(word, 6 * 7);',
      "package.json": scripts({ test: "tsx t.ts" }),
    });
    repo.env.PATH += `:${fetched("tsx@4.23.18")}/.bin`;
    const { told, refusals } = await repo.run("implementer");
    expect(refusals).toEqual([]);
    expect([told[0], told[2], told[4], told[6]]).toEqual(
      ["typed 42", /up$/, /up$/, "noted"].map((each) => expect.stringMatching(each)),
    );
    expect(repo.exists(note)).toBe(false);
  });

  test("the model is told how to edit a file in /tmp", async () => {
    const note = `/tmp/note-${crypto.randomUUID()}.txt`;
    const edit = () => {
      const [, file_path] = /this path instead: ([\w/.-]+)/.exec(repo.api.requests.at(-1).raw);
      return { tool: "Edit", input: { file_path, old_string: "new", new_string: "edited" } };
    };
    const repo = await createRepository(user, [writeFile(note), edit, bash(`cat ${note}`)]);
    const { told, refusals } = await repo.run("implementer");
    expect([told, refusals]).toEqual([expect.arrayContaining(["edited"]), []]);
  });

  test("a role with no limit writes to /tmp too", async () => {
    const note = `/tmp/note-${crypto.randomUUID()}.txt`;
    const steps = [bash(`echo noted > ${note}`), readFile(note), bash(`rm ${note}`)];
    const { told, refusals } = await (await createRepository(user, steps)).run("builder");
    expect([refusals, told[1]]).toEqual([[], expect.stringContaining("noted")]);
  });

  test("a database on the user's loopback is reachable once it is named", async () => {
    const server = createServer((socket) => socket.end("rows")).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const { port } = server.address();
    const repo = await createRepository(user, [bash("node query.js")], {
      "query.js": `require("net").connect(${port}, "127.0.0.1").pipe(process.stdout)`,
    });
    const closed = await repo.run("implementer");
    expect(closed.told[0]).toContain(`--allow-domain localhost:${port}`);
    expect((await repo.run("implementer", `--allow-domain=localhost:${port}`)).told[1]).toBe(
      "rows",
    );
  });

  test("npm installs in a new home, and husky's block is reported", async () => {
    const repo = await createRepository(user, [bash("npm install -D ./husky.tgz && npm install")], {
      "package.json": scripts({ prepare: "husky" }),
    });
    repo.shell(`tar czf husky.tgz -C ${fetched("husky@9.1.7")} husky`);
    const { told, refusals } = await repo.run("implementer");
    expect(["node_modules/husky/bin.js", "~/.npm/_cacache"].map(repo.exists)).toEqual([true, true]);
    expect(repo.read(".git/config")).not.toContain("hooksPath");
    expect(told[0]).toMatch(/Sandbox: .*core\.hooksPath/i);
    expect(JSON.stringify(refusals)).toMatch(/core\.hooksPath/i);
  });

  test.each(["reviewer", "debugger", "supervisor"])(
    "%s's tests create ignored output, and change no source",
    async (persona) => {
      const repo = await createRepository(user, [bash("npm test -- -u")], {
        ".gitignore": "dist\n",
        "packages/a/a.snap": "old",
        "test.sh":
          "mkdir packages/a/dist; echo built > packages/a/dist/a; echo new | tee top.txt packages/a/a.snap",
        "package.json": scripts({ test: "sh test.sh" }),
      });
      const { told } = await repo.run(persona);
      expect([repo.read("packages/a/dist/a"), repo.shell("git status -s")]).toEqual([
        "built\n",
        "",
      ]);
      expect(told[0]).toContain('"packages/a/a.snap" to sandbox.writable');
    },
  );

  test("a blocked npm version names sandbox.writable, which then opens it", async () => {
    const permissions = { allowed_tools: ["Bash(npm version *)", "Edit(CHANGELOG.md)"] };
    const repo = await createRepository(user, [bash("npm version patch --no-git-tag-version")], {
      "package.json": scripts({}),
      "closed.md": personaFile({ permissions }),
      "open.md": personaFile({ permissions, sandbox: { writable: ["package.json"] } }),
    });
    const { told, refusals } = await repo.run("closed.md");
    for (const said of [told[0], refusals[0].hint])
      expect(said).toContain('"package.json" to sandbox.writable');
    expect(repo.read("package.json")).toContain("1.0.0");
    await repo.run("open.md");
    expect(repo.read("package.json")).toContain("1.0.1");
  });
});
