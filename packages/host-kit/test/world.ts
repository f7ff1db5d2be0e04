// A test's world: a temporary project and home, and an environment built from nothing. All of it
// goes when the current test ends. `files` are relative to the project; `~/x` is in the home.
// Point the host at `world.api.url`, with `DUMMY_KEY`, through `world.env` or `world.write`.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createPolicy, parsePersona } from "@personakit/core";
import { onTestFinished } from "vitest";
import { startScriptedModel } from "./scripted-model.js";

export const DUMMY_KEY = "dummy-key";

/** A world with a scripted model as its `api`. `options` are those of `startScriptedModel`. */
export async function createWorld(script = [], files = {}, options = {}) {
  return { ...createBareWorld(files), api: await startScriptedModel(script, options) };
}

/** Runs one turn to its end, and collects its events. */
export async function collectTurn(adapter, launch, turn = {}) {
  const events = [];
  for await (const event of adapter.run(launch, { prompt: "GO", ...turn })) events.push(event);
  const decisions = events.filter(({ type }) => type === "decision");
  return {
    events,
    done: events.at(-1),
    decisions,
    verdicts: decisions.map(({ call, decision }) => `${decision.verdict} ${call.tool}`),
  };
}

/** A world with no model. */
export function createBareWorld(files: Record<string, string> = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  const [root, home, tmp, bin] = ["project", "home", "tmp", "bin"].map((name) => {
    mkdirSync(join(base, name));
    return join(base, name);
  });
  const env: Record<string, string> = {
    PATH: [bin, "/usr/bin", "/bin", dirname(process.execPath)].join(delimiter),
    HOME: home,
    TMPDIR: tmp,
  };
  const path = (name: string) =>
    name.startsWith("~/") ? join(home, name.slice(2)) : resolve(root, name);
  const write = (name: string, content: string, mode?: number) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode });
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  return {
    base,
    root,
    home,
    tmp,
    /** First on PATH, for stand-in programs. */
    bin,
    env,
    path,
    write,
    exists: (name: string) => existsSync(path(name)),
    read: (name: string) => readFileSync(path(name), "utf8"),
    /** A `Launch` for a persona with this YAML frontmatter. */
    launch(frontmatter: string, { prompt = "You are under test.", protect = [], ...rest } = {}) {
      const name = /^name:/m.test(frontmatter) ? "" : "name: tested\ndescription: Under test\n";
      const persona = parsePersona(`---\n${name}${frontmatter}\n---\n${prompt}\n`, {
        path: join(base, "tested.md"),
      });
      const policy = createPolicy(persona, { root, protect });
      return { policy, systemPrompt: () => prompt, model: persona.model, cwd: root, env, ...rest };
    },
  };
}
