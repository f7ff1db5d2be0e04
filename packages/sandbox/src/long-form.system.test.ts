import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createProject } from "../test/project.js";
import { planSandbox } from "./index.js";

const denying = (...deny) => ({ permissions: { allowed_tools: ["Read", "Write", "Bash"], deny } });

test("a file that a Read deny excepts is there for programs and for git", async () => {
  const project = createProject({ ".env": "SECRET\n", ".env.shared": "OLD\n" });
  project.write(".env.shared", "NEW\n");
  const { say } = project.open(denying({ rule: "Read(**/.env*)", except: ["**/.env.shared"] }));
  expect(await say("cat .env.shared")).toBe("NEW");
  expect(await say("git diff")).toContain("-OLD\n+NEW");
  expect(await say("git show HEAD:.env.shared")).toBe("OLD");
  expect(await say("cat .env; git log -p; git show HEAD:.env")).not.toContain("SECRET");
});

test.each(["Write(db/**)", "Write"])(
  "programs write only what %s excepts, and hear the reason",
  async (rule) => {
    const project = createProject({ "db/a": "old", "db/seeds/b": "old" });
    const { say } = project.open(
      denying({ rule, except: ["db/seeds/**"], reason: "They have shipped" }),
    );
    expect(await say("printf new >db/seeds/b; printf new >db/seeds/c; printf new >/tmp/d")).toBe(
      "",
    );
    expect(await say("printf new >db/a")).toContain("They have shipped.");
    expect(["db/a", "db/seeds/b", "db/seeds/c"].map(project.read)).toEqual(["old", "new", "new"]);
  },
);

test("a script's command is excepted by the folder that it runs in", async () => {
  const project = createProject({ "dist/a": "", "src/dist/a": "" });
  const { say } = project.open(
    denying({ rule: "Bash(rm -rf *)", except: ["./dist"], reason: "Ask first" }),
  );
  expect(await say("sh -c 'cd src && rm -rf dist'")).toContain("Ask first.");
  expect(await say("sh -c 'cd src && rm -rf ../dist'")).toBe("");
  expect(["dist", "src/dist/a"].map(project.exists)).toEqual([false, true]);
});

test("an excepted host passes the proxy", async () => {
  const upstream = createServer((_, response) => response.end("reached"));
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void upstream.close());
  const project = createProject();
  project.env.HTTP_PROXY = `http://127.0.0.1:${upstream.address().port}`;
  const { say } = project.open(
    denying({
      rule: "WebFetch(domain:one.invalid)",
      except: ["docs.one.invalid"],
      reason: "Docs only",
    }),
  );
  expect(await say("curl -sS http://docs.one.invalid/")).toBe("reached");
  expect(await say("curl -sS http://one.invalid/")).toContain("Docs only.");
});

test.each([
  [{ allowed_tools: [{ rule: "Bash(node *)", when: { timeout: 1 } }] }],
  [{ allowed_tools: ["Bash(node *)"], deny: [{ rule: "Bash(node *)", except: ["./tools"] }] }],
  [{ allowed_tools: ["Read"], ask: [{ rule: "Bash(node *)", when: { timeout: 1 } }] }],
])("code that only some calls can run still needs the sandbox: %j", (permissions) => {
  expect(planSandbox(createProject().launch({ permissions })).isolated).toBe(true);
});

test("a deny on reading all but a few paths is lost, as programs must read to run", () => {
  const { limits } = planSandbox(
    createProject().launch(denying({ rule: "Read", except: ["docs"] })),
  );
  expect(limits).toContainEqual(
    expect.objectContaining({ limit: "deny Read except [docs]", status: "lost" }),
  );
});

test.each([
  [{ rule: "Bash(sh *)", when: { timeout: 1 } }],
  [{ rule: "Bash", when: { command: "sh test.sh" } }],
  ["Bash", { rule: "Write(docs/**)", when: { content: "a" } }],
])("a `when` does not free programs to write the project: %j", async (...rules) => {
  const project = createProject({ "app.js": "old" });
  const { say } = project.open({ permissions: { allowed_tools: ["Read", ...rules] } });
  expect(await say("printf new >app.js")).toContain("Programs may not write app.js");
  expect(project.read("app.js")).toBe("old");
});
