import { describe, expect, it } from "vitest";
import { gitProject } from "../../test/git-project.js";

const PUSH = "push origin main";
const pushed = (project) => project.user("git -C .git/remote for-each-ref") !== "";
const executable = (path, line) =>
  `mkdir -p "$(dirname ${path})"; printf '#!/bin/sh\\n%s\\n' '${line}' >${path}; chmod +x ${path}`;

describe.each([true, false])("a deny on git push, isolated: %s", (isolated) => {
  it.each([
    ["a script", "sh ship.sh"],
    ["an npm script", "npm run -s release"],
    ["a login shell", `bash -lc 'git ${PUSH}'`],
    ["git's own options", `git -C . -c color.ui=never ${PUSH}`],
    ["an alias", "git ship"],
    ["a shell alias", "git sail"],
    ["git-push", `"$(git --exec-path)/git-push" origin main`],
    ["send-pack", "git send-pack .git/remote main"],
    ["a hook", "git commit --allow-empty -m x"],
    ["a rebase's exec", `git rebase --root -x 'git ${PUSH}'`],
    ["an emptied environment", `env -i "$(command -v git)" ${PUSH}`],
    ...(isolated ? [["an absolute path", `env -i /usr/bin/git ${PUSH}`]] : []),
  ])("stops %s", async (_, script) => {
    const project = gitProject({
      isolated,
      deny: ["Bash(git push*)"],
      files: {
        "ship.sh": `git ${PUSH}\n`,
        "package.json": JSON.stringify({ scripts: { release: `git ${PUSH}` } }),
      },
      setup: `git config alias.ship '${PUSH}'; git config alias.sail '!git ${PUSH}'
        ${executable(".git/hooks/pre-commit", `exec git ${PUSH}`)}`,
    });
    const { status, blocks } = await project.run(script);
    expect(pushed(project)).toBe(false);
    expect(status).not.toBe(0);
    expect(blocks.map(({ decision }) => decision)).toEqual([
      expect.objectContaining({
        rule: "Bash(git push*)",
        hint: expect.stringContaining("permissions.deny"),
      }),
    ]);
  });
});

describe("a script's programs", () => {
  it("are judged by denies, and never by allows", async () => {
    const project = gitProject({
      allowed_tools: ["Read", "Write", "Bash(sh *)", "Bash(git status)"],
      deny: ["Bash(touch no*)"],
    });
    await project.run("touch yes; touch no");
    expect([project.read("yes"), project.read("no")]).toEqual(["", undefined]);
  });

  it("get their arguments and input as they are, and give their status", async () => {
    const project = gitProject({ deny: ["Bash(node --version)"] });
    const code = `process.stdout.write(JSON.stringify([fs.readFileSync(0, "utf8"), ...process.argv.slice(1)])); process.exitCode = 7`;
    const { stdout, status } = await project.run(
      `echo in | node -e '${code}' "" '$(touch x)' $'a\\nb\\3' "it's" "$(printf %9000s)"`,
    );
    expect(JSON.parse(stdout)).toEqual([
      "in\n",
      "",
      "$(touch x)",
      "a\nb\x03",
      "it's",
      " ".repeat(9000),
    ]);
    expect(status).toBe(7);
  });

  it("are not held to rules about absolute paths or wrappers", async () => {
    const project = gitProject({ deny: ["Bash(rm -rf /*)", "Bash(env *)", "Bash(sh *)"] });
    await project.pass(`tmp=$(mktemp -d); env sh -c "rm -rf $tmp"; test ! -e "$tmp"`);
  });

  it("meet the shim before node_modules/.bin, and then that program runs", async () => {
    const project = gitProject({
      deny: ["Bash(deploy prod*)"],
      files: { "package.json": JSON.stringify({ scripts: { deploy: "deploy" } }) },
      setup: executable("node_modules/.bin/deploy", 'touch "$1"'),
    });
    await project.run("npm run deploy test; npm run deploy prod");
    expect([project.read("test"), project.read("prod")]).toEqual(["", undefined]);
  });

  it("do not seem installed because a rule names them", async () => {
    const project = gitProject({ deny: ["Bash(no-such-program *)"] });
    expect((await project.run("command -v no-such-program")).status).toBe(1);
  });

  it("do not start when the run cannot be reached", async () => {
    const project = gitProject({ isolated: false, deny: ["Bash(touch no*)"] });
    await project.pass('cp "$(command -v touch)" shim');
    await project.sandbox.close();
    expect(() => project.user("./shim yes")).toThrow("did not answer");
    expect(project.read("yes")).toBeUndefined();
  });

  it("need a yes for an ask, which covers the line that was shown and no later one", async () => {
    const project = gitProject({ ask: ["Bash(touch one*)", "Bash(mkdir two*)"] });
    const decide = (command) => project.sandbox.policy.check({ tool: "Bash", input: { command } });
    expect(decide("touch one && mkdir two").verdict).toBe("ask");
    await project.pass("touch one && mkdir two");
    expect(decide("sh x.sh").verdict).toBe("allow");
    const { blocks } = await project.run("touch one-more");
    expect(blocks[0].decision.rule).toBe("Bash(touch one*)");
    expect([project.read("one"), project.read("one-more")]).toEqual(["", undefined]);
  });
});

it("does not hold git's own steps to the rules", async () => {
  const project = gitProject({
    deny: ["reset", "clean", "merge", "fetch", "checkout", "branch"].map(
      (name) => `Bash(git ${name}*)`,
    ),
    setup: `for n in 1 2 3; do echo $n >a.txt; git commit -qam $n; done
      git push -qu origin main; git reset -q --hard HEAD~`,
  });
  await project.pass(`echo x >a.txt; echo y >new; git stash -u; git pull
    git bisect start HEAD HEAD~3; git bisect run grep -q '[a1]' a.txt; git bisect reset
    git worktree add -b side /tmp/side`);
  expect([project.read("a.txt"), project.read("new")]).toEqual(["3\n", undefined]);
});
