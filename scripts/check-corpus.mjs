// Checks that real permission rules compile and real personas are found.
// Usage: node scripts/check-corpus.mjs FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createPolicy,
  loadPersonas,
  parseCall,
  parsePersona,
} from "../packages/core/dist/index.js";
import { checkDiscovery } from "./corpus-discovery.mjs";
import { checkPipelines } from "./corpus-pipelines.mjs";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node scripts/check-corpus.mjs FOLDER");
  process.exit(2);
}

const failures = [];

function personaWith(permissions) {
  return parsePersona(`---\n${JSON.stringify({ name: "corpus", permissions })}\n---\n`);
}

/** A call to the rule's tool, because a policy compiles a tool's rules at its first call. */
function callFor({ tool, scope }) {
  const argument = scope?.kind === "domain" ? "https://example.com/" : "sample";
  return parseCall(`${tool.replaceAll("*", "sample")}(${argument})`);
}

function compile(text) {
  const allowing = personaWith({ allowed_tools: [text] });
  const denying = personaWith({ allowed_tools: ["*"], deny: [text] });
  const call = callFor(allowing.allow[0].rules[0]);
  for (const persona of [allowing, denying]) {
    const { reason } = createPolicy(persona).check(call);
    // `check` turns a crash into a refusal.
    if (reason.includes("cannot be checked")) throw new Error(reason);
  }
}

function errorOf(text) {
  try {
    compile(text);
    return undefined;
  } catch (error) {
    return error;
  }
}

function expectToCompile(source, texts) {
  const errors = texts.flatMap((text) => {
    const error = errorOf(text);
    return error ? [`${text}: ${error.message}`] : [];
  });
  failures.push(...errors, ...(texts.length === 0 ? [`${source} has no rules.`] : []));
  console.log(`${source}: ${texts.length - errors.length} of ${texts.length} rules compile.`);
}

const { rules } = JSON.parse(readFileSync(join(folder, "claude-rules.json"), "utf8"));
const isMalformed = (text) => /^\w+:/.test(text);
const texts = rules.map(({ rule }) => rule);
expectToCompile(
  "claude-rules.json",
  texts.filter((text) => !isMalformed(text)),
);

const malformed = texts.filter(isMalformed);
const unfixed = malformed.filter((text) => {
  const fix = /Write "([^"]+)"/.exec(errorOf(text)?.message ?? "")?.[1];
  return fix === undefined || errorOf(fix);
});
failures.push(...unfixed.map((text) => `${text}: no working fix is offered.`));
console.log(
  `claude-rules.json: ${malformed.length - unfixed.length} of ${malformed.length} malformed rules get a fix.`,
);

const wave = loadPersonas(join(folder, "wave/restricted/wave.yaml"));
for (const { severity, message } of wave.diagnostics)
  if (severity === "error") failures.push(message);
const waveRules = wave.personas.flatMap(({ allow, ask, deny }) => [
  ...allow.flatMap((list) => list.rules),
  ...ask,
  ...deny,
]);
expectToCompile("wave/restricted", [...new Set(waveRules.map(({ text }) => text))]);

failures.push(...checkDiscovery(folder));
failures.push(...(await checkPipelines(folder)));

for (const failure of failures) console.error(failure);
process.exitCode = failures.length > 0 ? 1 : 0;
