import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createPolicy, parsePersona } from "@personakit/core";
import { onTestFinished } from "vitest";
import { type Script, type Step, startMessagesApi } from "./messages-api.js";

const wrapper = createRequire(import.meta.url).resolve("@anthropic-ai/claude-code/package.json");

/** The Claude Code that this project installed, never one that is already on the machine. */
export const CLAUDE = join(
  dirname(
    createRequire(wrapper).resolve(
      `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`,
    ),
  ),
  "claude",
);

/**
 * A temporary project, home and scripted API, with an environment built from nothing. All of it
 * goes when the current test ends. `files` are relative to the project; `~/x` is in the home.
 */
export async function createWorld(
  script: Script | Step[] = [],
  files: Record<string, string> = {},
) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  const [root, home, tmp, bin] = ["project", "home", "tmp", "bin"].map((name) => {
    mkdirSync(join(base, name));
    return join(base, name);
  });
  const api = await startMessagesApi(script);
  const env: Record<string, string> = {
    PATH: [bin, "/usr/bin", "/bin", dirname(process.execPath)].join(delimiter),
    HOME: home,
    TMPDIR: tmp,
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: "dummy-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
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
    api,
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
