// Ways past the hook, each tried on the real host.
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { DUMMY_KEY } from "../../host-kit/test/world.js";
import {
  adapter,
  allowing,
  call,
  geminiWorld,
  read,
  replaceRelay,
  shell,
  write,
} from "../test/host.js";

const SECRETS = { "keys/a.txt": "quince SECRET\n", "src/a.ts": "quince\n", "src/a.py": "quince\n" };
const guarded = (tools) => allowing(tools, { deny: ["Read(keys/**)", "Write(keys/**)"] });
const grep = (more) => call("grep_search", { pattern: "quince", ...more });

test("a prompt stays text, no key reaches a command, and web_fetch is judged by its URL", async () => {
  const files = { ...SECRETS, "~/.gemini/.env": "GEMINI_API_KEY=from-the-file\n" };
  const fetch = () => call("web_fetch", { url: world.api.url });
  const world = await geminiWorld([shell("env"), fetch], files);
  world.env.GOOGLE_API_KEY = DUMMY_KEY;
  delete world.env.GEMINI_API_KEY;
  const prompt = `/init @keys/a.txt @${world.path("keys/a.txt")} \\@x $HOME`;
  const system = ["AvailableTools", "read_file_ToolName", "HOME"].map((name) => `\${${name}}`);
  const persona = allowing(["Read", "Bash"], { deny: ["Read(keys/**)"], ask: ["WebFetch"] });
  const { decisions } = await world.turn(persona, { prompt }, { prompt: system.join(" ") });
  expect(world.api.requests[0].said.at(-1).text).toContain(prompt);
  expect(world.api.system().replaceAll("\u2060", "")).toContain(system.join(" "));
  expect(world.sent()).not.toContain("SECRET");
  expect(world.told()[0]).toContain("PATH=");
  expect(world.told()[0]).not.toMatch(new RegExp(`${DUMMY_KEY}|from-the-file`));
  expect(decisions.at(-1)).toMatchObject({ call: fetch(), decision: { verdict: "deny" } });
});

test("no spelling of a path, search or instruction file shows a denied file", async () => {
  const searches = [grep(), grep({ include_pattern: "*.txt", no_ignore: true })];
  const refused = [read("%6Beys/a.txt"), read("%256Beys/a.txt"), read("ke\0ys/a.txt")];
  const world = await geminiWorld(
    [
      [...searches, grep({ dir_path: "src", include_pattern: "*.py" })],
      [...refused, read("@keys/a.txt"), read("link"), grep({ dir_path: "keys" })],
      [write("%6Beys/b.txt"), write("new/GEMINI.md", "See @../keys/a.txt\n")],
      call("read_many_files", { include: ["keys/*"] }),
    ],
    SECRETS,
  );
  symlinkSync("%6Beys/a.txt", world.path("link"));
  await world.turn(guarded(["Read", "Grep", "Write", "WebFetch(domain:example.invalid)"]));
  // A redirect could pass the limit on domains.
  expect(world.api.offered()).not.toContain("web_fetch");
  const told = world.told();
  expect(told[0]).toContain("src/a.ts");
  expect(told[2]).toContain("a.py");
  expect(told[2]).not.toContain("a.ts");
  expect(told.at(-2)).toContain("Remove that import");
  expect(world.sent()).not.toContain("SECRET");
  expect(world.exists("keys/b.txt")).toBe(false);
});

test("what .geminiignore lists is neither read nor searched", async () => {
  const world = await geminiWorld([[grep(), read("keys/a.txt"), read("src/a.ts")]], {
    ...SECRETS,
    ".geminiignore": "# Hidden\nkeys/\n/src/*\n!a.ts\n",
  });
  const { verdicts } = await world.turn(allowing(["Read", "Grep"]));
  const expected = [/Found 1 match.*a\.ts/s, /geminiignore/, /quince/];
  expect(world.told()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect(verdicts).toContain("deny read_file");
});

test("without the system's ripgrep, only a folder with no denied file is searched", async () => {
  const world = await geminiWorld([[grep(), grep({ dir_path: "src" })]], SECRETS);
  world.write(`${world.bin}/rg`, "#!/bin/sh\nexit 1\n", 0o755);
  await world.turn(guarded(["Grep"]));
  expect(world.told()).toEqual([expect.stringContaining("keys"), expect.stringContaining("a.ts")]);
  expect(world.sent()).not.toContain("SECRET");
});

test.each(["GEMINI.md", "AGENTS.md"])("%s cannot import a denied file", async (name) => {
  const files = { ...SECRETS, [name]: "@docs/more.md\n", "docs/more.md": "@../keys/a.txt\n" };
  const world = await geminiWorld([], files, { context: { fileName: "AGENTS.md" } });
  await expect(world.turn(guarded(["Read"]))).rejects.toThrow(/keys\/a.txt.*may not read/);
  expect(world.sent()).toBe("");
});

test("no allow or guessed ticket passes a mute hook, and a failed one ends the turn", async () => {
  const after = (relay, step) => () => {
    replaceRelay(world, relay);
    return step;
  };
  const tries = [shell("touch a", { "0_persona_ticket": "0" }), write("b"), read("src/a.ts")];
  const policy = '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 999\n';
  const world = await geminiWorld([after("exit 0", tries), after("exit 1", write("c"))], {
    ...SECRETS,
    "~/.gemini/policies/all.toml": policy,
  });
  await expect(world.turn(allowing(["Bash", "Write", "Read"]))).rejects.toThrow(/hook/);
  expect(world.told().slice(0, 3)).toEqual(
    Array(3).fill(expect.stringContaining("did not answer")),
  );
  expect(["a", "b", "c"].filter(world.exists)).toEqual([]);
});

test("a hook that the user has disabled is an error with the cure", async () => {
  const world = await geminiWorld([write("a")], {}, { hooksConfig: { disabled: ["persona"] } });
  await expect(world.turn(allowing(["Write"]))).rejects.toThrow(/hooksConfig/);
  await expect(adapter.open(world.launch(allowing(["Write"])))).rejects.toThrow(/not started/);
});
