import { join } from "node:path";
import { testPersona } from "@personakit/core";
import { parseWithStars } from "@personakit/core/internal";
import { findPersona } from "@personakit/discovery";
import { checkPipeline, findPipeline } from "@personakit/pipeline";
import { renderPrompt } from "@personakit/templating";
import { expect, test } from "vitest";
import { project } from "../../apps/cli/test/cli.js";
import { blocksIn } from "./pages.js";

const STEP = { id: "one", persona: "navigator", exec: { type: "prompt", source: "Look." } };

const examples = blocksIn("markdown", "yaml");
const isPipeline = ({ code }) => /^(?:steps|workspace):/m.test(code);

test.each(examples.filter((each) => !isPipeline(each)))(
  "the persona at $place loads",
  ({ code }) => {
    // An example may show only some keys.
    const text = code.startsWith("---") ? code : `---\n${code}---\nWork.\n`;
    const { root } = project({ "example.md": text });
    const { persona } = findPersona("./example.md", {
      cwd: root,
      env: { HOME: join(root, "home") },
    });
    expect(persona.diagnostics).toEqual([]);
    expect(testPersona(persona, { root }).filter(({ passed }) => !passed)).toEqual([]);
    expect(renderPrompt(persona, { root }).diagnostics).toEqual([]);
  },
);

/** The pipelines that give their path in a first comment, since one may start another. */
const named = Object.fromEntries(
  examples.flatMap(({ code }) => {
    const path = /^# (\.agents\/pipelines\/\S+)\n/.exec(code)?.[1];
    return path ? [[path, code]] : [];
  }),
);

test.each(examples.filter(isPipeline))("the pipeline at $place loads", async ({ code }) => {
  const keys = parseWithStars(code, "example.yaml").value;
  const whole = keys.steps ? code : JSON.stringify({ steps: [{ ...STEP, ...keys }] });
  const { root } = project({ ...named, ".agents/pipelines/example.yaml": whole });
  const place = { root, cwd: root, home: join(root, "home"), env: {} };
  const checked = await checkPipeline(findPipeline("example", place), place);
  expect(checked.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
});
