import { resolvePersona } from "@personakit/runtime";
import { expect, test } from "vitest";
import { command, prompt, scriptedRun } from "../../test/scripted-run.js";
import { findPipeline } from "../index.js";
import { mayPost } from "./may-post.js";

const suite = (command) => ({ handover: { contract: { type: "test_suite", command } } });

test.each([
  [prompt("implements", "implementer", suite("npm test")), false],
  [prompt("reviews", "reviewer"), false],
  [command("builds", "npm run build"), false],
  ...["github", "gitlab", "gitea", "bitbucket"].map((forge) => [
    prompt("comments", `${forge}-commenter`),
    true,
  ]),
  [command("releases", "{{ project.release_command }}"), true],
  [prompt("checks", "implementer", suite("npm publish")), true],
])("whether step %# may post", (written, posts) => {
  const { root, env } = scriptedRun([written]);
  const [step] = findPipeline("flow", { root }).steps;
  const persona = written.persona && resolvePersona(written.persona, { root, env });
  expect(mayPost(step, persona, { "project.release_command": "git push" })).toBe(posts);
});
