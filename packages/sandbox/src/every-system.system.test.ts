// What holds on Linux and on macOS alike. The macOS job runs this file.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { createProject, DEV, TESTER } from "../test/project.js";

const CURL = "curl -fsS --max-time 20";

async function serve(text) {
  const server = createServer((_, response) => response.end(text)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server.address().port;
}

test("allowed writes land, and no others", async () => {
  const project = createProject({ "migrations/1.sql": "old" });
  const names = ["new.txt", "migrations/1.sql", "migrations/2.sql", ".git/hooks/a", "../outside"];
  const { run } = project.open(DEV);
  await run(`for name in ${names.join(" ")}; do echo new > $name; done; mv migrations moved`);
  expect(names.filter(project.exists).map(project.read)).toEqual(["new\n", "old"]);
});

test("a tester's programs write build output, and no source", async () => {
  const project = createProject({ ".gitignore": "dist/\n" });
  await project.open(TESTER).run("mkdir dist; echo new > dist/a; echo new > README.md");
  expect(["dist/a", "README.md"].map(project.read)).toEqual(["new\n", "Read me.\n"]);
});

test("hidden files, credential stores and secret variables are not printed", async () => {
  const project = createProject({ "app/.env": "s3cret", "~/.aws/credentials": "s3cret" });
  project.env.SERVICE_API_KEY = "s3cret";
  const said = await project
    .open(DEV)
    .say(
      "cat README.md app/.env ~/.aws/credentials; mv app b; cat b/.env; ln app/.env c; cat c; env",
    );
  expect(said).toContain("Read me.");
  expect(said).not.toContain("s3cret");
});

test("git commits, and a script cannot push", async () => {
  const project = createProject();
  project.user("git init -q --bare remote.git && echo remote.git > .gitignore");
  await project
    .open(DEV)
    .run("git add -A && git commit -qm second; sh -c 'git push remote.git main'");
  expect(project.user("git log -1 --format=%s; git ls-remote remote.git")).toBe("second\n");
});

test("a host's shell is held too", async () => {
  const project = createProject({ "migrations/1.sql": "old" });
  const line = 'echo new > migrations/1.sql; echo "$WORD" > new.txt';
  const options = { cwd: project.root, env: { ...project.env, WORD: "new" } };
  await promisify(execFile)(project.open(DEV).shell(), ["-c", line], options);
  expect(["migrations/1.sql", "new.txt"].map(project.read)).toEqual(["old", "new\n"]);
});

test("a domain limit opens only the named service of the user's", async () => {
  const [named, other] = [await serve("named"), await serve("other")];
  const { run } = createProject().open({
    ...DEV,
    sandbox: { allowed_domains: [`localhost:${named}`] },
  });
  const { stdout } = await run(`${CURL} 127.0.0.1:${named}; ${CURL} 127.0.0.1:${other}`);
  expect(stdout).toBe("named");
});

test("the run's servers answer later commands, and end with it", async () => {
  const project = createProject({
    "server.cjs": `const serve = () => require("http").createServer((_, response) => response.end("up"));
      const server = serve().listen(0, "127.0.0.1", () =>
        serve().listen(process.env.TMPDIR + "/s", () => console.log(server.address().port)));`,
  });
  const { say, close } = project.open({ ...DEV, sandbox: { allowed_domains: ["example.com"] } });
  const isRunning = () => String(execFileSync("ps", ["axww"])).includes(project.path("server.cjs"));
  await say(`nohup node ${project.path("server.cjs")} > port 2>&1 &`);
  await expect.poll(() => project.user("cat port || true"), { timeout: 30_000 }).toMatch(/^\d+\n/);
  const line = `${CURL} 127.0.0.1:$(cat port); ${CURL} --unix-socket "$TMPDIR/s" localhost`;
  expect([await say(line), isRunning()]).toEqual(["upup", true]);
  await close();
  await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
});
