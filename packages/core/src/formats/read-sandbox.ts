import { PersonaError, type Place } from "../diagnostics.js";
import type { SandboxSettings } from "../persona/persona.js";
import { ruleCounter } from "../persona/rule-count.js";
import { pathPatternProblem } from "../persona/rules/path-pattern.js";
import { entriesOf } from "./lists.js";
import type { Located } from "./yaml.js";

const VARIABLE = /^[A-Za-z_]\w*$/;
const VARIABLE_PATTERN = /^[A-Za-z_*][\w*]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: \p{Cc} would cost start-up time
const CONTROL = /[\x00-\x1f\x7f-\x9f]/;

/** The keys of a `sandbox` block other than `allowed_domains`. Undefined when it has none. */
export function readSandbox(block: Located): SandboxSettings | undefined {
  if (block.value === undefined) return undefined;
  const count = ruleCounter(block.place);
  const places: Record<string, Place> = {};

  function readList(key: string, problem: (text: string) => string | undefined) {
    const node = block.at(...key.split("."));
    // A path may hold a comma, so an item of a list is one entry.
    const entries = Array.isArray(node.value)
      ? node.value.map((text: string, at) => ({ text: text.trim(), place: node.at(at).place }))
      : entriesOf(node);
    if (entries) places[key] = node.place;
    count(entries?.length ?? 0);
    return entries?.map(({ text, place }) => checked(key, text, problem(text), place));
  }

  function readMapping(key: string, read: (name: string, node: Located) => [string, string]) {
    const node = block.at(...key.split("."));
    if (node.value === undefined) return undefined;
    places[key] = node.place;
    const names = Object.keys(node.value as object);
    count(names.length);
    return Object.fromEntries(names.map((name) => read(name, node.at(name))));
  }

  const writable = readList("writable", patternProblem);
  const readable = readList("readable", patternProblem);
  const standIns = readMapping("stand_ins", (file, { value, place }) => [
    checked("stand_ins", file, fileProblem(file), place),
    checked("stand_ins", String(value), fileProblem(String(value)), place),
  ]);
  const pass = readList("env.pass", passProblem);
  const set = readMapping("env.set", (name, { value, outline, place }) => {
    // As a number, 3.10 would become 3.1.
    const text = outline.numeral ?? String(value);
    const problem = text.includes("\0") ? "Its value holds a NUL character." : nameProblem(name);
    return [checked("env.set", name, problem, place), text];
  });
  if (Object.keys(places).length === 0) return undefined;
  return {
    ...(writable && { writable }),
    ...(readable && { readable }),
    ...(standIns && { standIns }),
    ...((pass ?? set) && { env: { ...(pass && { pass }), ...(set && { set }) } }),
    places,
  };
}

function checked(key: string, text: string, problem: string | undefined, place: Place): string {
  if (problem === undefined) return text;
  const message = `${JSON.stringify(text)} cannot be used in \`sandbox.${key}\`. ${problem}`;
  throw PersonaError.of("invalid-value", message, place);
}

function patternProblem(pattern: string): string | undefined {
  if (pattern === "" || CONTROL.test(pattern)) return "Write a path on one line.";
  if (pattern.startsWith("!")) return "Negation is not supported. List only the paths to open.";
  const inRule = /^(?:Read|Write|Edit)\((.*)\)$/.exec(pattern)?.[1];
  return inRule ? `Write just the path: ${inRule}.` : pathPatternProblem(pattern);
}

function fileProblem(path: string): string | undefined {
  const isOneFile = !/[*?]|\/$/.test(path);
  return isOneFile ? patternProblem(path) : "Name one file on each side, as in `.env: .env.test`.";
}

function nameProblem(name: string): string | undefined {
  if (VARIABLE.test(name)) return undefined;
  return "A variable's name has only letters, digits and _, and starts with no digit or $.";
}

function passProblem(name: string): string | undefined {
  if (name.includes("=")) return "Give a value under `sandbox.env.set`, as `NAME: value`.";
  return VARIABLE_PATTERN.test(name) ? undefined : nameProblem(name);
}
