import { createPolicy } from "@personakit/core";
import { expect, test } from "vitest";
import { makeProject, personaOf } from "../../../core/test/project.js";
import { inWorkspace } from "../step/launch-step.js";

test("a step reads its own workspace, and none of another run's", () => {
  const homes = ["0123456789ab", "f123456789ab", "0123456789ac"].map(
    (random) => `personakit-aaaaaaaaaaaa-${random}/1/step`,
  );
  const temp = makeProject({ files: [...homes, "other"].map((folder) => `${folder}/a.txt`) });
  const dir = `${temp}/${homes[0]}`;
  const run = { options: {}, ready: { pipeline: { root: "/project" } } };
  const reader = personaOf({ permissions: { allowed_tools: ["Read"] } });
  const policy = createPolicy(inWorkspace(run, reader, [], { dir }).persona, { root: dir });
  const verdictOn = (folder) => policy.checkPath(`${temp}/${folder}/a.txt`, "read").verdict;
  expect([...homes, "other"].map(verdictOn)).toEqual(["allow", "deny", "deny", "allow"]);
});
