// Checks that real permission rules compile, and that a malformed one is offered a fix that does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createPolicy,
  loadPersonas,
  parseCall,
  parsePersona,
} from "../../packages/core/dist/index.js";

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
  const skipped = allowing.diagnostics.find(({ code }) => code === "skipped-rule");
  if (skipped) throw new Error(skipped.message);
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

function checkCompile(source, texts) {
  const failures = texts.flatMap((text) => {
    const error = errorOf(text);
    return error ? [`${text}: ${error.message}`] : [];
  });
  console.log(`${source}: ${texts.length - failures.length} of ${texts.length} rules compile.`);
  return texts.length === 0 ? [`${source} has no rules.`] : failures;
}

function checkFixes(source, texts) {
  const unfixed = texts.filter((text) => {
    const fix = /Write "([^"]+)"/.exec(errorOf(text)?.message ?? "")?.[1];
    return fix === undefined || errorOf(fix);
  });
  const fixed = texts.length - unfixed.length;
  console.log(`${source}: ${fixed} of ${texts.length} malformed rules get a fix.`);
  return unfixed.map((text) => `${text}: no working fix is offered.`);
}

function checkClaude(corpus, source) {
  const texts = JSON.parse(readFileSync(join(corpus, source), "utf8")).rules.map(
    ({ rule }) => rule,
  );
  const isMalformed = (text) => /^\w+:/.test(text);
  const wellFormed = texts.filter((text) => !isMalformed(text));
  return [...checkCompile(source, wellFormed), ...checkFixes(source, texts.filter(isMalformed))];
}

function checkWave(corpus, source) {
  const { personas, diagnostics } = loadPersonas(join(corpus, source, "wave.yaml"));
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const rules = personas.flatMap(({ allow, ask, deny }) => [
    ...allow.flatMap((list) => list.rules),
    ...ask,
    ...deny,
  ]);
  const texts = [...new Set(rules.map(({ text }) => text))];
  return [...errors.map(({ message }) => message), ...checkCompile(source, texts)];
}

/** Prints a count for each source of rules, and returns the failures. */
export const checkRules = (corpus) => [
  ...checkClaude(corpus, "claude-rules.json"),
  ...checkWave(corpus, "wave/restricted"),
];
