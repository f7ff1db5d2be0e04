import { createRequire } from "node:module";
import { parsePersona } from "@personakit/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CONTEXT, templates } from "../test/template-grammar.js";
import { renderPrompt } from "./index.js";

const require = createRequire(import.meta.url);
const oraclePath = require.resolve("minijinja-js");
const RUNS = Number(process.env.TEMPLATE_RUNS ?? 3000);
const SEED = Number(process.env.TEMPLATE_SEED ?? 1);
const base = parsePersona("---\nname: t\ntemplate: true\n---\nx");

let oracle = require(oraclePath);
function minijinja(source) {
  const environment = new oracle.Environment();
  try {
    const text = environment.renderStr(source, CONTEXT);
    environment.free();
    return text;
  } catch (error) {
    // A panic leaves the WebAssembly instance unusable.
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      delete require.cache[oraclePath];
      oracle = require(oraclePath);
    }
  }
}

test("no template renders differently from minijinja", { timeout: 600_000 }, () => {
  const differences = [];
  let both = 0;
  let theirs = 0;
  const compare = (source) => {
    const ours = renderPrompt({ ...base, prompt: source }, { context: CONTEXT });
    const wanted = minijinja(source);
    if (wanted === undefined) return;
    theirs++;
    if (ours.diagnostics.length > 0) return;
    both++;
    if (ours.prompt !== wanted) differences.push({ source, ours: ours.prompt, wanted });
  };
  fc.assert(fc.property(templates, compare), { seed: SEED, numRuns: RUNS });
  if (process.env.TEMPLATE_RUNS) console.log({ RUNS, theirs, both, differ: differences.length });
  const shortest = differences.sort((a, b) => a.source.length - b.source.length).slice(0, 20);
  expect(shortest.map((each) => JSON.stringify(each)).join("\n")).toBe("");
  expect(both / RUNS).toBeGreaterThan(0.35);
  expect(both / theirs).toBeGreaterThan(0.6);
});

test.each([
  '{{ {"a": [1, [], {}, {"b": none}], "c": "<"} | tojson(indent=2) }}',
  "{{ [1, [2]] | tojson(indent=0) }} {{ 1 | tojson(indent=4) }}",
  "{{ 1 | safe }} {{ [1] | safe | length }} {{ ['<' | safe, '>'] | join('&') }}",
])("%s renders as in minijinja", (prompt) => {
  expect(renderPrompt({ ...base, prompt })).toEqual({ prompt: minijinja(prompt), diagnostics: [] });
});
