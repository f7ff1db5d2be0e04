import { describe, expect, test } from "vitest";
import { MODERN, withExtensions } from "../../../test/extensions.js";
import { allow } from "../../../test/many-servers.js";

const DENY = allow('"*"', 'deny: ["Skill(secret)"]');
const names = async (skills) => (await skills.list()).skills.map((one) => one.frontmatter.name);
const uris = ({ resources }) => resources.map(({ uri }) => uri);

describe.each([
  ["one server, 2025", { a: { skills: ["review", "secret", "team/refunds"] } }, {}],
  [
    "several of both eras, 2026",
    { a: { skills: ["review"] }, b: { skills: ["secret", "team/refunds"], legacy: true } },
    MODERN,
  ],
  [
    "several, 2026 on HTTP",
    { a: { skills: ["review"] }, b: { skills: ["secret", "team/refunds"] } },
    { ...MODERN, wire: "HTTP" },
  ],
])("%s", (_, specs, options) => {
  test("skills obey the persona at every door", async () => {
    const { client, skills, ask, read, become, audits } = await withExtensions(specs, "", options);
    expect(await names(skills)).toEqual(["review", "secret", "refunds"]);
    expect(await read("skill://secret/refs/more.md")).toContain("more on secret");

    const byRule = allow('"mcp__*", "Skill(re*)"');
    for (const yaml of ["skills: [review, refunds]", DENY, DENY.replace("deny", "ask"), byRule]) {
      become(yaml);
      expect(await names(skills)).toEqual(["review", "refunds"]);
      expect(uris(await ask("resources/list")).join()).not.toContain("secret");
      const { skill } = await skills.get("skill://team/refunds/SKILL.md");
      expect(await skills.read(skill, "refs/more.md")).toMatchObject({ verified: true });
      expect(uris(await skills.readDirectory("skill://review"))).toEqual([
        "skill://review/SKILL.md",
        "skill://review/refs",
      ]);
      for (const [method, uri] of [
        ["skills/get", "skill://secret/SKILL.md"],
        ["resources/read", "skill://secret/SKILL.md"],
        ["resources/read", "skill://secret/refs/more.md"],
        ["resources/directory/read", "skill://secret"],
        ["resources/directory/read", "skill://secret/refs"],
      ]) {
        await expect(ask(method, { uri })).rejects.toThrow("Skill(secret)");
        expect(audits.at(-1)).toMatchObject({ tool: method, verdict: "deny", input: { uri } });
      }
    }
    await expect(ask("Skills/List")).rejects.toThrow("Method not found");

    become("skills: []");
    expect(await names(skills)).toEqual([]);
    expect(uris(await ask("resources/list")).join()).not.toContain("skill:");
    expect((await ask("resources/templates/list")).resourceTemplates).toEqual([]);
    await expect(read("skill://review/SKILL.md")).rejects.toThrow("skills");
    expect(await read("note://a/today")).toBe("A note");
    await client.close();
  });
});

test.each(["skill://", "docs://host/"])(
  "an unlisted skill at %s is refused in any spelling",
  async (base) => {
    const specs = { a: { skills: ["team/review", "team/secret"], unlisted: base } };
    const { read, ask } = await withExtensions(specs, DENY);
    for (const path of [
      "team/SECRET/refs/more.md",
      "team/%73ecret/refs/more.md",
      "team/%2573ecret/refs/more.md",
      "team%2Fsecret%2Frefs/more.md",
      "team/sec\tret/refs/more.md",
      "team//./secret./refs/more.md",
      "team\\secret\\refs\\more.md",
      "team/secret/skill.md?x#y",
    ]) {
      await expect(read(base + path), path).rejects.toThrow("Skill(secret)");
    }
    for (const up of ["..", "%2e%2E", ".\n."]) {
      await expect(read(`${base}team/review/${up}/secret/SKILL.md`)).rejects.toThrow("which skill");
    }
    const uri = `${base}team/secret/SKILL.md`;
    await expect(read(` ${uri.toUpperCase()}`)).rejects.toThrow("Skill(secret)");
    await expect(ask("resources/subscribe", { uri })).rejects.toThrow("Skill(secret)");
    expect(await read(`${base}team/review/refs/more.md`)).toBe("a more on team/review");
  },
);

test("nothing is read from a server that cannot say what is a skill", async () => {
  const specs = { a: { skills: ["team/secret"], unlisted: "docs://", broken: true } };
  const { read } = await withExtensions(specs, DENY);
  await expect(read("docs://team/secret/refs/more.md")).rejects.toThrow("did not say");
});

test("a skill within another goes by its own name", async () => {
  const { skills, read } = await withExtensions(
    { a: { skills: ["review", "review/secret"] } },
    "skills: [review]",
  );
  expect(uris(await skills.readDirectory("skill://review"))).toEqual([
    "skill://review/SKILL.md",
    "skill://review/refs",
  ]);
  await expect(read("skill://review/secret/refs/more.md")).rejects.toThrow("Skill(secret)");
});

test("skills that are plain resources are held too, with their templates and completions", async () => {
  const { ask, read } = await withExtensions(
    { a: { skills: ["review", "secret"], plain: "resources" } },
    DENY,
  );
  const complete = async (uri, name) => {
    const params = { ref: { type: "ref/resource", uri }, argument: { name, value: "" } };
    return (await ask("completion/complete", params)).completion;
  };
  expect(uris(await ask("resources/list"))).toEqual([
    "note://a/today",
    "skill://review/SKILL.md",
    "skill://review/refs/more.md",
  ]);
  const { resourceTemplates } = await ask("resources/templates/list");
  expect(resourceTemplates.map((one) => one.uriTemplate)).toEqual([
    "skill://{name}/SKILL.md",
    "skill://review/refs/{file}",
  ]);
  expect(await complete("skill://{name}/SKILL.md", "name")).toEqual({
    values: ["review"],
    hasMore: false,
  });
  expect((await complete("skill://review/refs/{file}", "file")).values).toEqual(["more.md"]);
  expect((await complete("skill://secret/refs/{file}", "file")).values).toEqual([]);
  await expect(read("skill://secret/refs/more.md")).rejects.toThrow("Skill(secret)");
});

test("each skill comes whole from one server that the persona has tools from", async () => {
  const specs = { a: { skills: ["review"], plain: "files" }, b: { skills: ["review", "tidy"] } };
  const { skills, read, become, warnings } = await withExtensions(specs);
  expect(await names(skills)).toEqual(["review", "tidy"]);
  expect(warnings.map(({ code }) => code)).toContain("skill-clash");
  expect(await read("skill://review/SKILL.md")).toContain("a review");
  expect(await read("skill://tidy/refs/more.md")).toBe("b more on tidy");
  // The first server reads no directories.
  expect((await skills.readDirectory("skill://review")).resources).toMatchObject([
    { uri: "skill://review/SKILL.md" },
    { uri: "skill://review/refs", mimeType: "inode/directory" },
  ]);
  become(allow("mcp__a, Skill"));
  expect(await names(skills)).toEqual(["review"]);
  await expect(skills.get("skill://tidy/SKILL.md")).rejects.toThrow("No skill");
});
