import { describe, expect, test } from "vitest";
import { makeProject, permit, personaOf, policyOf } from "../../../test/project.js";
import { nodeFileSystem } from "../../file-system.js";
import { createPolicy } from "../create-policy.js";

const outside = makeProject({ files: ["secret.env", "notes.txt", ".ssh/id"] });
const root = makeProject({
  files: [
    "src/a.ts",
    "src/deep/b.ts",
    "docs/a.md",
    "dist/a.js",
    "keys/k",
    ".env",
    "stage/app.json",
    ".git/config",
  ],
  links: {
    out: "dist",
    "docs/away": outside,
    "docs/dangling": "../src/new.ts",
    "docs/deep": "../src/deep",
    loop: "loop",
  },
});
const fs = { ...nodeFileSystem, home: () => outside };
const at = { root, fs };
const json = (tool, input) => `${tool}(${JSON.stringify(input)})`;

describe("allows", () => {
  test.each([
    ["Write(*.md)", "a/b/c.md", "allow"],
    ["Write(*.md)", `${outside}/c.md`, "deny"],
    ["Write(./*.md)", "a/c.md", "deny"],
    ["Write(docs/)", "docs/a/b", "allow"],
    ["Write(docs/**)", "docs/.hidden", "allow"],
    ["Write(docs/**)", "docs/dangling", "deny"],
    ["Write(docs/**)", "docs/away/x", "deny"],
    ["Write(docs/**)", "docs/deep/../x", "deny"],
    ["Write(docs/**)", "DOCS/x", "deny"],
    ["Write(src/**)", "docs/deep/x", "allow"],
    ["Write({src,docs}/*.{ts,md})", "docs/x.md", "allow"],
    ["Write(app/[id]/*)", "app/[id]/page.tsx", "allow"],
    [`Write(/${root}/docs/**)`, "docs/a.md", "allow"],
    [`Write(${root}/../**/*.md)`, "docs/a.md", "allow"],
    ["Write(~/notes.txt)", "~/notes.txt", "allow"],
    ["Write(**)", "../x", "deny"],
  ])("%s on %s: %s", (rule, path, verdict) => {
    expect(permit([rule], [], at).verdict(`Write(${path})`)).toBe(verdict);
  });

  test("relative paths start at the call's folder", () => {
    const policy = permit(["Write(docs/**)"], [], at);
    expect(policy.verdict("Write(a.md)", `${root}/docs`)).toBe("allow");
    expect(policy.verdict("Write(docs/a.md)", `${root}/src`)).toBe("deny");
  });

  test("a root that is a link has both spellings", () => {
    const link = `${makeProject({ links: { p: root } })}/p`;
    const policy = permit(["Write(docs/**)", "Read"], ["Read(keys/**)"], { root: link });
    for (const folder of [root, link]) {
      expect(policy.verdict(`Write(${folder}/docs/a.md)`)).toBe("allow");
      expect(policy.verdict(`Read(${folder}/keys/k)`)).toBe("deny");
    }
  });
});

describe("denies", () => {
  test.each([
    ["*.env", `${outside}/secret.env`],
    ["**/*.env", "docs/away/secret.env"],
    [".env", "./src/../.env"],
    [".env", ".env "],
    [".env", '.env"'],
    [".env", `file://${root}/%2Eenv`],
    ["keys", "keys/k"],
    ["keys/", "a/keys/k"],
    ["keys/*", "keys/old/k"],
    ["key*", "keys/k"],
    ["out/**", "dist/a.js"],
    ["dist/**", "out/a.js"],
    ["src/a.ts", "docs/deep/../a.ts"],
    ["~/.ssh/*", "docs/away/.ssh/id"],
    ["app/[id]/*", "app/[id]/x"],
    ["caf\u00e9/**", "cafe\u0301/x"],
    ["x", "loop/y"],
    ["x", "a\0b"],
    ["x", "a/".repeat(3000)],
  ])("Read(%s) covers spelling %#", (pattern, path) => {
    expect(permit(["Read"], [`Read(${pattern})`], at).verdict(`Read(${path})`)).toBe("deny");
  });

  test("the folders above the project are not matched", () => {
    expect(permit(["Read"], ["Read(build)"], { root: "/build/p" }).verdict("Read(a)")).toBe(
      "allow",
    );
  });

  test("letter case is ignored only where the file system ignores it", () => {
    const folding = {
      ...fs,
      stat: (path) => fs.stat(path.toLowerCase() === root.toLowerCase() ? root : path),
    };
    expect(permit(["Read"], ["Read(.env)"], { root, fs: folding }).verdict("Read(.ENV)")).toBe(
      "deny",
    );
    expect(
      permit(["Read"], ["Read(.env)"], { root, fs: { ...fs, stat: () => undefined } }).verdict(
        "Read(.ENV)",
      ),
    ).toBe("allow");
  });

  test("an edit is a way of reading, and creating a file is not", () => {
    const policy = permit(["*"], ["Read(.env)"], at);
    expect([policy.verdict("Edit(new/.env)"), policy.verdict("Write(new/.env)")]).toEqual([
      "deny",
      "allow",
    ]);
  });

  test("every key that may hold the path is checked", () => {
    const policy = permit(["Read"], ["Read(.env)"], at);
    expect(policy.verdict(json("read", { file_path: "a", path: ".env" }))).toBe("deny");
    expect(policy.verdict(json("Read", { file_path: [".env"] }))).toBe("deny");
    expect(policy.verdict(json("Read", { name: ".env" }))).toBe("deny");
  });
});

describe("protected files", () => {
  test.each([
    ".git",
    ".git/config",
    ".git/hooks/pre-commit",
    ".claude/settings.json",
    "a/.claude/agents/x.md",
    ".mew/personas/x/PERSONA.md",
    "wave.yaml",
    "conf/personakit/config.toml",
    "~/.gitconfig",
  ])("%s needs a rule that names it", (path) => {
    expect(permit(["Write"], [], at).verdict(`Write(${path})`)).toBe("deny");
    expect(permit(["Write(**)"], [], at).verdict(`Write(${path})`)).toBe("deny");
    expect(policyOf({}, at).verdict(`Write(${path})`)).toBe("allow");
  });

  test("a rule that names one opens only that one", () => {
    const policy = permit(["Write", "Write(.git/hooks/*)"], [], at);
    expect(policy.verdict("Write(.git/hooks/pre-commit)")).toBe("allow");
    expect(policy.verdict("Write(.git/config)")).toBe("deny");
    expect(policy.verdict("Write(.gitignore)")).toBe("allow");
  });

  test("the persona's own file and an adapter's additions are protected", () => {
    const persona = personaOf({ tools: "Write(docs/**)" }, { path: `${root}/docs/me.md` });
    const policy = createPolicy(persona, { root, protect: ["docs/host.json"] });
    const verdicts = ["me.md", "host.json", "a.md"].map(
      (name) => policy.check({ tool: "Write", input: { file_path: `docs/${name}` } }).verdict,
    );
    expect(verdicts).toEqual(["deny", "deny", "allow"]);
  });
});

describe("MCP tools", () => {
  test("path allows grant the filesystem server's tools, and the checked path is forwarded", () => {
    const policy = permit(["Read", "Write(docs/**/*.md)"], ["Read(.env)"], at);
    expect(
      policy.decide(json("mcp__fs__write_file", { path: "./docs/b.md", content: "x" })).input,
    ).toEqual({ path: `${root}/docs/b.md`, content: "x" });
    expect(policy.verdict("mcp__fs__create_directory(docs/new)")).toBe("allow");
    expect(policy.verdict("mcp__fs__create_directory(src/new)")).toBe("deny");
    expect(policy.verdict("mcp__fs__edit_file(docs/a.md)")).toBe("deny");
    expect(policy.verdict("mcp__fs__list_directory(.)")).toBe("allow");
    expect(
      policy.verdict(json("mcp__fs__read_multiple_files", { paths: ["docs/a.md", ".env"] })),
    ).toBe("deny");
  });

  test("a namesake on another server is not granted", () => {
    const drive = { name: "mcp__drive__search_files", inputSchema: { properties: { query: {} } } };
    expect(permit(["Read"]).filter([drive])).toEqual([]);
  });

  test.each([
    [".env", "plain.txt", "deny"],
    ["keys", "moved", "deny"],
    ["stage", "config", "deny"],
    [".git", "old", "deny"],
    ["stage", "other", "allow"],
  ])("moving %s to %s: %s", (source, destination, verdict) => {
    const policy = permit(
      ["Read", "Write"],
      ["Read(.env)", "Read(keys/k)", "Write(config/*.json)"],
      at,
    );
    expect(policy.verdict(json("mcp__fs__move_file", { source, destination }))).toBe(verdict);
  });

  test("other tools' path-like arguments are held to the denies", () => {
    const policy = permit(["mcp__s"], ["Read(.env)", "Write(dist/**)"], at);
    expect(policy.verdict(json("mcp__s__upload", { items: [{ localPath: ".env" }] }))).toBe("deny");
    expect(policy.verdict(json("mcp__s__delete_folder", { path: "." }))).toBe("deny");
    expect(policy.verdict(json("mcp__s__commit", { repo_path: "." }))).toBe("allow");
    expect(policy.verdict(json("mcp__s__render", { output: "dist/x" }))).toBe("deny");
    expect(policy.verdict(json("mcp__s__read_code", { file: "dist/x" }))).toBe("allow");
    expect(policy.verdict(json("mcp__s__search", { query: ".env" }))).toBe("allow");
    expect(permit(["mcp__s"], ["Write"]).verdict(json("mcp__s__merge", { target: "main" }))).toBe(
      "allow",
    );
    expect(permit(["mcp__s"], ["Write"]).verdict(json("mcp__s__save", { path: "a" }))).toBe("deny");
  });
});

describe("searches", () => {
  const policy = () =>
    permit(["Grep", "Glob"], ["Read(*.env)", "Read(keys/**)", "Read(src/deep/b.ts)"], at);

  test("Grep runs with denied files left out", () => {
    expect(
      policy().decide(json("Grep", { pattern: "x", path: "src", glob: "*.ts" })).input.glob,
    ).toBe("*.ts !**/*.env !**/deep/b.ts !**/deep/b.ts/**");
    expect(policy().decide("Grep(docs/deep)").input.glob).toContain("!**/b.ts");
    expect(policy().decide("Grep(src/a.ts)")).not.toHaveProperty("input");
  });

  test("a denied file or folder cannot be searched or listed", () => {
    for (const call of [
      "Grep(.env)",
      "Grep(keys)",
      "Glob(keys)",
      json("Glob", { path: "src", pattern: "../keys/*" }),
    ]) {
      expect(policy().verdict(call)).toBe("deny");
    }
  });
});
