import { symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { connect } from "../test/session.js";

const refused = (rule) => ({ isError: true, text: expect.stringContaining(rule) });
const NO_ENV = 'permissions: { allowed_tools: [mcp__fs], deny: ["Read(.env)"] }';

test("Write(docs/**) writes in docs and nowhere else", async () => {
  const s = await connect("fs", 'permissions: { allowed_tools: [Read, "Write(docs/**)"] }');
  symlinkSync("../src", s.path("docs/code"));
  expect(await s.tools()).toEqual(expect.arrayContaining(["read_text_file", "write_file"]));
  for (const path of ["src/a.ts", "docs/../src/a.ts", "docs/code/a.ts", s.path("src/a.ts")]) {
    expect(await s.call("write_file", { path, content: "x" })).toEqual(refused("Write(docs/**)"));
  }
  const move = await s.call("move_file", { source: "src/a.ts", destination: "docs/a.ts" });
  expect(move).toEqual(refused("Write(docs/**)"));
  expect(s.received("tools/call")).toEqual([]);
  expect(s.read("src/a.ts")).toBe("code");

  await s.call("write_file", { path: "docs/./new.md", content: "é" });
  expect(s.read("docs/new.md")).toBe("é");
  expect(s.received("tools/call")[0].params.arguments.path).toBe(s.path("docs/new.md"));
});

test("a deny on Read(.env) closes every way to it", async () => {
  const s = await connect("fs", NO_ENV);
  symlinkSync(".env", s.path("link"));
  const paths = [".env", "link", "docs/../.env", s.path(".env"), ".env/", " .env", '".env"'];
  for (const [tool, args] of [
    ...paths.map((path) => ["read_text_file", { path }]),
    ["read_media_file", { path: ".env" }],
    ["read_multiple_files", { paths: ["README.md", ".env"] }],
    ["move_file", { source: ".env", destination: "open.txt" }],
    ["edit_file", { path: ".env", edits: [], dryRun: true }],
  ]) {
    expect(await s.call(tool, args), JSON.stringify(args)).toEqual(refused("Read(.env)"));
  }
  const shouted = await s.call("read_text_file", { path: "README.md", PATH: ".env" });
  expect(shouted).toEqual(refused('Spell it "path"'));
  expect(s.received("tools/call")).toEqual([]);
  expect([s.read(".env"), s.read("open.txt")]).toEqual(["SECRET", null]);
  expect(await s.call("read_text_file", { path: "README.md" })).toEqual({
    text: "Hello",
    isError: false,
  });
});

test("a name that the server takes for its Unicode equivalent is held to that file's rules", async () => {
  const deny = '["Read(.env)", "Read(Keys.txt)", "Read(caf\u00e9.txt)"]';
  const s = await connect(
    "fs",
    `permissions: { allowed_tools: [Read, "Write(docs/**)"], deny: ${deny} }`,
  );
  writeFileSync(s.path("Keys.txt"), "SECRET");
  writeFileSync(s.path("caf\u00e9.txt"), "SECRET");
  symlinkSync(".env", s.path("li\u00e9"));
  symlinkSync("../src", s.path("docs/d\u00e9"));
  for (const path of ["\u212aeys.txt", "cafe\u0301.txt", "lie\u0301"]) {
    expect.soft(await s.call("read_text_file", { path }), path).toEqual(refused("Read("));
  }
  await s.call("write_file", { path: "docs/de\u0301/a.ts", content: "x" });
  expect(s.read("src/a.ts")).toBe("code");
});

test("a hidden or unknown tool cannot be called, even before any listing", async () => {
  const s = await connect("fs", "toolFilter: { preset: readonly }");
  expect(await s.call("write_file", { path: "x", content: "x" })).toEqual(refused("readonly"));
  for (const name of ["read_minds", "mcp__fs__read_file", "Read", "READ_FILE", "__proto__"]) {
    expect(await s.call(name, { path: "README.md" })).toEqual(refused("has no tool"));
  }
  expect(await s.tools()).not.toContain("write_file");
  expect([s.received("tools/call"), s.read("x")]).toEqual([[], null]);
});

test("ask is a refusal", async () => {
  const s = await connect("fs", 'permissions: { allowed_tools: [Read], ask: ["Write(docs/**)"] }');
  const result = await s.call("write_file", { path: "docs/b.md", content: "x" });
  expect([result, s.received("tools/call")]).toEqual([refused("approval"), []]);
});

test("a large file arrives whole", async () => {
  const s = await connect("fs", NO_ENV);
  const content = 'é😀"id":7}\n'.repeat(100_000);
  await s.call("write_file", { path: "big.txt", content });
  expect((await s.call("read_text_file", { path: "big.txt" })).text === content).toBe(true);
});
