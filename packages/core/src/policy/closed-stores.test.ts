import { describe, expect, test } from "vitest";
import { makeProject, personaOf, policyOf } from "../../test/project.js";
import { diffAccess, lintPersona, nodeFileSystem, parseCall } from "../index.js";

const top = makeProject({
  files: [
    ...[".ssh/id", ".ssh/id.pub", ".aws/credentials", ".aws/work/a.txt", ".kube/config"],
    ...[".config/gh/hosts.yml", ".config/gh/config.yml", "dotfiles/npmrc", "notes/a.txt"],
    ...["app/a.txt", "app/.npmrc", "moved/gh/hosts.yml"],
  ].map((path) => `home/${path}`),
  links: { "home/.npmrc": "dotfiles/npmrc", "home/app/docs/key": "../../.ssh/id" },
});
const home = `${top}/home`;
const optionsFor = (folder = "app", variables = {}) => ({
  root: `${home}/${folder}`,
  fs: { ...nodeFileSystem, home: () => home, variable: (name) => variables[name] },
});
const LIMITED = { disallowedTools: ["Agent"] };
const limited = policyOf(LIMITED, optionsFor());
const REFUSED = { verdict: "deny", rule: "credential stores" };

test.each([
  "Read(~/.ssh/id)",
  "Read(../.aws/credentials)",
  "Read(docs/key)",
  "Read(~/dotfiles/npmrc)",
  "Read(/proc/1/environ)",
  "Edit(~/.npmrc)",
  "Bash(cat ~/.kube/config)",
  "Bash(cd ~/.config/gh && head hosts.yml)",
  "Bash(wc < $HOME/.netrc)",
  "Bash(cat ~/.ssh/*)",
  "Bash(grep -r x ~)",
  "Bash(grep -R x .)",
  "Bash(cp -r ~/.aws copy)",
  "Bash(mv ~/.ssh/id copy)",
  "Bash(ln ~/.ssh/id copy)",
  "Bash(ln -s ~/.ssh s && cat s/id)",
  "Bash(tar cf a.tar ~/.config)",
  "Bash(unknown-program ~/.ssh/id)",
  `WebFetch(file://${home}/.ssh/id)`,
])("%s is refused under any limit, and passes under none", (call) => {
  expect(limited.decide(call)).toMatchObject(REFUSED);
  expect(policyOf({}, optionsFor()).verdict(call)).toBe("allow");
});

test.each([
  ["Grep", { pattern: "x", path: "~/.ssh" }],
  ["Grep", { pattern: "x", path: "~/.npmrc" }],
  ["mcp__fs__read_text_file", { path: `${home}/.ssh/id` }],
  ["mcp__x__read_thing", { file: `${home}/.ssh/id` }],
  ["mcp__x__run", { command: "cat ~/.ssh/id" }],
])("%s %j is refused", (tool, input) => {
  expect(limited.check({ tool, input })).toMatchObject(REFUSED);
});

test.each([
  "Read(.npmrc)",
  "Read(~/.ssh/id.pub)",
  "Read(~/.config/gh/config.yml)",
  "Bash(ls -la ~/.ssh)",
  "Bash(grep -r x . ~/notes)",
])("%s passes", (call) => {
  expect(limited.verdict(call)).toBe("allow");
});

test("checkPath refuses a read, with the rule that would open it", () => {
  const hint = expect.stringContaining("Read(~/.kube/config)");
  expect(limited.checkPath("~/.kube/config", "read")).toMatchObject({ ...REFUSED, hint });
});

test("a search of the home folder leaves the stores out, and one of the project is untouched", () => {
  const search = (policy, path) => policy.check({ tool: "Grep", input: { pattern: "x", path } });
  expect(search(limited, "~").input.glob.split(" ")).toEqual(
    expect.arrayContaining(["!**/.ssh", "!**/.config/gh/hosts.yml", "!**/dotfiles/npmrc"]),
  );
  expect(search(limited, ".").input).toBeUndefined();
  const named = policyOf({ tools: ["Grep", "Read(~/.aws/**)"] }, optionsFor());
  expect(search(named, "~/.aws")).toEqual(search(named, "."));
});

describe("opening a store", () => {
  test.each([
    ["~/.npmrc", "~/.npmrc", "allow"],
    ["~/.aws/**", "~/.aws/credentials", "allow"],
    ["~/.aws/config", "~/.aws/credentials", "deny"],
    ["~/**", "~/.aws/credentials", "deny"],
    ["~/.config/**", "~/.config/gh/hosts.yml", "deny"],
    [".npmrc", "~/.npmrc", "deny"],
  ])("Read(%s) on %s: %s", (pattern, path, verdict) => {
    const policy = policyOf({ tools: ["Read", "Bash", `Read(${pattern})`] }, optionsFor());
    expect(policy.verdict(`Read(${path})`)).toBe(verdict);
    expect(policy.verdict(`Bash(cat ${path})`)).toBe(verdict);
  });

  test("an ask opens it with approval", () => {
    const permissions = { allowed_tools: ["Read", "Bash"], ask: ["Read(~/.kube/config)"] };
    expect(policyOf({ permissions }, optionsFor()).verdict("Bash(cat ~/.kube/config)")).toBe("ask");
  });

  test("sandbox.readable opens it to sandboxed commands only", () => {
    const policy = policyOf({ ...LIMITED, sandbox: { readable: ["~/.aws"] } }, optionsFor());
    const verdict = (call, sandboxed) => policy.check({ ...parseCall(call), sandboxed }).verdict;
    expect(verdict("Bash(cat ~/.aws/credentials)", true)).toBe("allow");
    expect(verdict("Bash(cat ~/.aws/credentials)", false)).toBe("deny");
    expect(verdict("Read(~/.aws/credentials)", true)).toBe("deny");
    expect(verdict("Bash(cat ~/.ssh/id)", true)).toBe("deny");
  });

  test("the rule widens, and is not redundant", () => {
    const [plain, named] = [["Read"], ["Read", "Read(~/.npmrc)"]].map((tools) =>
      personaOf({ tools }),
    );
    expect(diffAccess(plain, named, optionsFor()).widens).toBe(true);
    expect(diffAccess(named, named, optionsFor()).widens).toBe(false);
    expect(lintPersona(named, optionsFor())).toEqual([]);
  });
});

test("a project inside a store's folder is open, and the rest of the store is not", () => {
  const policy = policyOf(LIMITED, optionsFor(".aws/work"));
  for (const call of ["Read(a.txt)", "Bash(grep -R x .)"])
    expect(policy.verdict(call)).toBe("allow");
  expect(policy.decide("Read(../credentials)")).toMatchObject(REFUSED);
});

test.each([
  ["", ".ssh/id", "notes/a.txt"],
  [".config", "gh/hosts.yml", "gh/config.yml"],
])("a project at ~/%s keeps %s closed", (folder, closed, open) => {
  const policy = policyOf(LIMITED, optionsFor(folder));
  expect(policy.decide(`Read(${closed})`)).toMatchObject(REFUSED);
  expect(policy.decide("Bash(grep -r x .)")).toMatchObject(REFUSED);
  expect(policy.verdict(`Read(${open})`)).toBe("allow");
});

test.each([
  [{ XDG_CONFIG_HOME: `${home}/moved/` }, "~/moved/gh/hosts.yml"],
  [{ KUBECONFIG: `/one:${home}/app/k[1].yml` }, "k[1].yml"],
  [{ CLAUDE_CONFIG_DIR: "/srv/claude" }, "/srv/claude/.credentials.json"],
])("%j moves a store to %s", (variables, path) => {
  expect(policyOf(LIMITED, optionsFor("app", variables)).checkPath(path, "read")).toMatchObject(
    REFUSED,
  );
  expect(limited.checkPath(path, "read").verdict).toBe("allow");
});

test("reading the project looks at no store, and a closed home folder stops no other read", () => {
  const looked = [];
  const stat = (path) => {
    looked.push(path);
    if (path.startsWith("/closed/")) throw new Error("EACCES");
  };
  const policy = policyOf(LIMITED, { fs: { ...nodeFileSystem, stat, home: () => "/closed" } });
  expect(policy.verdict("Bash(grep -r x src)")).toBe("allow");
  expect(looked.filter((path) => path.startsWith("/closed/"))).toEqual([]);
  expect(policy.verdict("Read(/etc/hosts)")).toBe("allow");
});
