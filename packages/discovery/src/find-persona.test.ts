import { join } from "node:path";
import { createPolicy, nodeFileSystem, parseCall } from "@personakit/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { md, tools, world } from "../test/world.js";
import { findPersona, loadUserConfig } from "./index.js";

const mew = (name) => `app/.mew/personas/${name}/PERSONA.md`;
const user = (name) => `home/.config/mew/personas/${name}/PERSONA.md`;
const reader = md("tools: Read");

describe("search order", () => {
  test("goes through every location, nearest first, and stops at the git root", () => {
    const order = [
      "app/sub/.claude/agents/deep/navigator.md",
      ...["mew", "opencode", "claude", "agents"].map(
        (host) => `app/.${host}/personas/navigator/PERSONA.md`,
      ),
      "app/personas/navigator.md",
      "app/wave.yaml",
      "app/.claude/agents/navigator.md",
      ...["config/mew", "config/opencode", "claude", "agents"].map(
        (host) => `home/.${host}/personas/navigator/PERSONA.md`,
      ),
      "home/.claude/agents/navigator.md",
      "home/.wmind/packs/kit/pack.json",
    ];
    const manifest = '{"personas":{"navigator":{"tools":["Read"]}}}';
    const files = Object.fromEntries(
      order.map((path) => [path, path.endsWith(".md") ? reader : manifest]),
    );
    const w = world({ ...files, "personas/navigator.md": reader }, { cwd: "app/sub" });
    for (const found of [w.find("navigator"), w.listed("navigator")]) {
      expect([found, ...found.shadows.slice(0, -1)].map(w.where)).toEqual(order);
      expect(found.shadows.at(-1).source).toBe("built-in");
      expect(found.shadows.at(-1).load().allowedDomains).toEqual([]);
      expect(found.byName).toBe(true);
    }
    expect(w.find("../wave.yaml#navigator")).toMatchObject({ byName: false, source: "project" });
  });

  test("finds a name that differs from the file's, and loads no other file", () => {
    const others = Array.from({ length: 20 }, (_, at) => [
      `app/.claude/agents/a${at}.md`,
      md(`name: b${at}\ntools: Read`),
    ]);
    const w = world(Object.fromEntries(others));
    const readFile = vi.spyOn(nodeFileSystem, "readFile");
    onTestFinished(() => readFile.mockRestore());
    expect(w.where(w.find("b7"))).toBe("app/.claude/agents/a7.md");
    expect(readFile.mock.calls.filter(([path]) => path.endsWith(".md"))).toHaveLength(1);
    expect(() => w.find("a7")).toThrow(/no persona "a7"/);
  });

  test.each([
    'name: "pl\\x61nner"',
    "name: >-\n  planner",
    "name:\n  planner",
    '"name": planner',
    "name: planner # mine",
  ])("sees %j", (name) => {
    expect(
      tools(world({ "app/.claude/agents/x.md": md(`${name}\ntools: Grep`) }).find("planner")),
    ).toEqual(["Grep"]);
  });

  test("ignores letter case and the encoding of accents", () => {
    const w = world({
      "app/.mew/personas/Planner/persona.MD": reader,
      "app/personas/cafe\u0301.md": reader,
      "app/wave.yaml": "personas:\n  Scout:\n    tools: [Grep]",
    });
    for (const name of ["planner", "CAF\u00c9", "scout"])
      expect(w.find(name).source).toBe("project");
  });

  test("takes no ordinary Markdown for a persona", () => {
    const w = world({
      "app/personas/planner.md": "# Our planner\n",
      "app/personas/auditor.md": md("name: auditor\ndescription: A customer"),
    });
    expect([w.find("planner").source, w.find("auditor").source]).toEqual(["built-in", "built-in"]);
  });

  test("keeps the limits of a persona that was saved without its folder", () => {
    const w = world({
      "app/.mew/personas/builder.md": reader,
      "app/.mew/personas/planner.md": "# Notes\n",
      "app/.mew/personas/a.md": reader,
      "app/.mew/personas/a/PERSONA.md": reader,
    });
    expect(["builder", "planner"].map((name) => w.find(name).source)).toEqual([
      "project",
      "built-in",
    ]);
    expect([w.find("a"), w.listed("a")].map(w.where)).toEqual(
      Array(2).fill("app/.mew/personas/a/PERSONA.md"),
    );
  });

  test("gives such a file its project's parents when it is named by path", () => {
    const w = world({ "app/.mew/personas/a.md": md("extends: b"), "app/personas/b.md": reader });
    expect(w.find(".mew/personas/a.md").persona.allow).toEqual(w.find("b").persona.allow);
  });

  test("survives loops of links", () => {
    const w = world({
      "app/.claude/agents/a.md": reader,
      "app/.claude/agents/self": { link: "." },
      "app/.claude/agents/up": { link: "../.." },
      "app/notes.md": reader,
      "app/.claude/agents/planner.md": { link: "planner.md" },
    });
    expect(
      w
        .list()
        .personas.filter(({ source }) => source === "project")
        .map(w.where),
    ).toEqual(["app/.claude/agents/a.md"]);
    expect(() => w.find("planner")).toThrow(/loop of links/);
  });

  test.each(["home", "home/app"])(
    "keeps the home's folders the user's when working in %s of a dotfiles repository",
    (cwd) => {
      const found = world({ "home/.claude/agents/a.md": reader }, { cwd, git: "home" }).find("a");
      expect([found.source, found.shadows]).toEqual(["user", []]);
    },
  );

  test("suggests a name", () => {
    expect(() => world({}).find("navigater")).toThrow('Did you mean "navigator"?');
  });
});

describe("broken files", () => {
  const named = md("name: planner\ntools: Read");
  test.each([
    [mew("planner"), md("tool_deny: [bash]")],
    ["app/.claude/agents/planner.md", ""],
    [mew("planner"), { link: "gone" }],
    ["app/.mew/personas/planner", { link: "gone" }],
    ["app/.claude/agents/x.md", md("name: planner\ntools: [Read")],
    ["app/.claude/agents/x.md", md("name: [planner\ntools: Read")],
    ["app/.claude/agents/x.md", Buffer.from(`\uFEFF${named}`, "utf16le")],
    ["app/.claude/agents/x.md", Buffer.from(`${named}é`, "latin1")],
    ["app/.claude/agents/x.md", named + "x".repeat(2 ** 20)],
    ["app/wave.yaml", Buffer.from("personas:\n  planner:\n    tools: [Read]", "utf16le")],
    ["home/.wmind/packs/kit/pack.json", '{"personas":{"planner":{"prompt":'],
  ])("%s (%#) keeps its name and stops no other", (path, content) => {
    const w = world({ [path]: content, [mew("good")]: reader });
    expect(() => w.find("planner")).toThrow(path);
    expect(w.listed("planner")).toBeUndefined();
    expect([w.find("auditor").source, w.listed("good").source]).toEqual(["built-in", "project"]);
  });

  test("a manifest that cannot be read at all holds every later name", () => {
    const w = world({ "app/wave.yaml": { link: "gone" }, [mew("good")]: reader });
    expect(() => w.find("planner")).toThrow("may declare any name");
    expect(w.list().personas.map(({ persona }) => persona.name)).toEqual(["good"]);
  });

  test.each([
    ["app/wave.yaml", "personas:\n  a:\n    system_prompt_file: ../home/secret", {}],
    [user("a"), md("system_prompt_file: ../../../../secret"), {}],
    [mew("a"), { link: "../../../../home/secret" }, {}],
    [
      "home/app/wave.yaml",
      "personas:\n  a:\n    system_prompt_file: ../secret",
      { cwd: "home/app", git: "home" },
    ],
  ])("%s takes no prompt from outside", (path, content, place) => {
    expect(() => world({ [path]: content, "home/secret": "key" }, place).find("a")).toThrow(
      "leads outside",
    );
  });
});

describe("extends", () => {
  test("of its own name means the persona that it shadows", () => {
    const w = world({ [mew("a")]: md("extends: a\ntools: Grep"), [user("a")]: reader });
    for (const found of [w.find("a"), w.listed("a"), w.find(".mew/personas/a/PERSONA.md")])
      expect(tools(found)).toEqual(["Read", "Grep"]);
  });

  test("never leads from the user's persona to a project's", () => {
    const w = world({
      [user("a")]: md("extends: navigator"),
      [user("b")]: md("extends: local"),
      [mew("navigator")]: md("tools: Bash"),
      [mew("local")]: reader,
    });
    for (const found of [w.find("a"), w.listed("a"), w.find(join(w.top, user("a")))]) {
      expect(createPolicy(found.persona).check(parseCall("Bash(touch x)")).verdict).toBe("deny");
    }
    expect(() => w.find("b")).toThrow("no persona of yours");
  });

  test("works in files that are named by path", () => {
    const w = world({
      "app/team.yaml": "personas:\n  a:\n    extends: b\n  b:\n    extends: c",
      [mew("c")]: reader,
    });
    expect(tools(w.find("team.yaml#a"))).toEqual(["Read"]);
  });

  test("reports cycles and broken parents", () => {
    const w = world({
      [mew("a")]: md("extends: b"),
      [mew("b")]: md("extends: a"),
      [mew("c")]: md("extends: planner"),
      [mew("planner")]: md("tools: ["),
    });
    expect(() => w.find("a")).toThrow("a → b → a");
    expect(
      w
        .list()
        .diagnostics.map(({ code }) => code)
        .sort(),
    ).toEqual(["broken-parent", "extends-cycle", "extends-cycle", "invalid-yaml"]);
  });
});

describe("default_persona", () => {
  const ours = "home/.config/personakit/config.toml";
  const mews = "home/.config/mew/config.toml";
  test.each([
    [{}, "builder"],
    [{ [mews]: '\uFEFFdefault_persona = "planner"\r\n' }, "planner"],
    [{ [mews]: 'default_persona = "planner"', [ours]: "[chat]\nx = 1" }, "planner"],
    [{ [mews]: "broken", [ours]: 'default_persona = "auditor"' }, "auditor"],
    [{ [ours]: 'default_persona = "none"' }, undefined],
    [{ [ours]: 'default_persona = "default"' }, undefined],
  ])("%j gives %s", (files, name) => expect(world(files).find()?.persona.name).toBe(name));

  test.each([
    "default_persona = planner",
    'default-persona = "planner"',
    '[chat]\ndefault_persona = "planner"',
    "default_persona = 1",
    'default_persona = "planer"',
  ])("%j is an error", (text) => {
    expect(() => world({ [ours]: text }).find()).toThrow("config.toml");
  });

  test("follows XDG_CONFIG_HOME and MEW_CONFIG_DIR", () => {
    const { top, options } = world({
      "xdg/personakit/config.toml": "[chat]\nx = 1",
      "m/config.toml": 'default_persona = "auditor"',
    });
    const env = { XDG_CONFIG_HOME: join(top, "xdg"), MEW_CONFIG_DIR: join(top, "m") };
    expect(loadUserConfig({ env }).values).toEqual({ chat: { x: 1 } });
    expect(findPersona(undefined, { ...options, env }).persona.name).toBe("auditor");
  });
});
