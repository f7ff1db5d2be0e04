import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../../../packages/claude/test/messages-api.js";
import { read } from "../../../packages/pipeline/test/scripted-run.js";
import { startGitHub } from "./github-mock.js";
import { finish, startPipeline } from "./pipeline-cli.js";
import { createRepository } from "./sandboxed-run.js";

/** Two shipped pipelines name this file, which only Wave's own project has. */
const MISSING = ".agents/contracts/impl-review-criteria.md";

/**
 * A clone of acme/app with Wave's shipped pipelines, and without its personas. Each step of `script`
 * may be a function of the conversation so far: its `prompt`, and what it was `told` of each call.
 */
export async function createWaveProject(script, files, issues) {
  const wave = join(process.env.CORPUS ?? "", "wave");
  if (!existsSync(join(wave, "defaults"))) throw new Error("Set CORPUS to the corpus's folder.");
  const conversation = () => {
    const { messages } = repo.api.requests.at(-1).body;
    const results = messages.flatMap(({ content }) => content).filter((each) => each.tool_use_id);
    return {
      prompt: textOf(messages[0].content),
      told: results.map(({ content }) => textOf(content)),
    };
  };
  const faults = [];
  const bound = (step) => () => {
    try {
      return typeof step === "function" ? step(conversation()) : step;
    } catch (error) {
      // Thrown in the server, it would leave the host waiting.
      faults.push(`${error.stack}\nThe model was told: ${conversation().told.join("\n")}`);
      return { status: 400 };
    }
  };
  const scripts = Object.entries(script).map(([key, steps]) => [key, steps.map(bound)]);
  const repo = await createRepository("root", Object.fromEntries(scripts), files);
  for (const folder of [".agents/pipelines", ".agents/prompts", ".agents/contracts"])
    cpSync(join(wave, "defaults", folder), repo.path(folder), { recursive: true });
  cpSync(join(wave, "project", MISSING), repo.path(MISSING));
  const github = await startGitHub(repo, { issues });
  repo.shell(`git add -A; git commit -qm pipelines
    git remote add origin ${github.remote}; git push -q ${github.gitDir} main`);

  async function run(...args) {
    const ended = await finish(startPipeline(repo, args));
    const dir = /^running in (\S+)/m.exec(ended.stderr)?.[1];
    if (ended.status !== 0 || faults.length > 0)
      throw new Error([faults[0], ended.stderr, ended.stdout].join("\n"));
    return { ...ended, result: JSON.parse(read(join(dir, "result.json"))) };
  }
  return { ...repo, github, run };
}
