import * as v from "valibot";
import { type Diagnostic, PersonaError } from "../diagnostics.js";
import { suggest } from "../suggest.js";
import {
  isLimitInText,
  isLimitKey,
  keyOfLine,
  limitFix,
  limitInText,
  looksLikeLimit,
  nearestLimitKey,
  sandboxKeyFix,
} from "./limit-keys.js";
import { lookalikesIn } from "./lookalikes.js";
import { isMapping, type KeyPath, Located } from "./yaml.js";

/** The parts of a valibot schema that tell which keys it knows. */
interface Shape {
  readonly type: string;
  readonly wrapped?: Shape;
  readonly entries?: Readonly<Record<string, Shape>>;
  readonly value?: Shape;
}

/** Stands for the value of a key that no schema knows. */
const UNKNOWN: Shape = { type: "unknown" };

/**
 * Checks a document against its schema, and that no limit is written under a key that the schema ignores.
 * Adds warnings to `diagnostics`, and throws all errors at once.
 */
export function checkKeys<Schema extends v.GenericSchema>(
  schema: Schema,
  source: Located,
  diagnostics: Diagnostic[],
): Located<v.InferOutput<Schema>> {
  const errors: Diagnostic[] = [];
  const fail = (code: string, message: string, node: Located) =>
    errors.push({ severity: "error", code, message, ...node.place });

  function visit(wrapper: Shape, node: Located, path: KeyPath): void {
    const shape = wrapper.wrapped ?? wrapper;
    if (shape.type === "any") return;
    refuseSpilledLimit(node, path);
    if (shape.type === "unknown") {
      searchExtra(node, path);
    } else if (shape.entries || shape.value) {
      visitBlock(shape, node, path);
    } else {
      errors.push(...lookalikesIn(String(path.at(-1)), node));
    }
  }

  function visitBlock(shape: Shape, node: Located, path: KeyPath): void {
    const { entries = {} } = shape;
    const strict = shape.type === "strict_object";
    const keys = isMapping(node.value) ? Object.keys(node.value) : undefined;
    // An empty `permissions` allows nothing, but an empty filter or sandbox would limit nothing.
    if (!keys || (keys.length === 0 && /^(?:toolFilter|sandbox)$/.test(path.join(".")))) {
      const example = Object.keys(entries).slice(0, 3).join(", ");
      const subject = path.length > 0 ? `\`${path.join(".")}\`` : "This";
      const message = `${subject} must be a block of \`key: value\` lines${example && ` (${example})`}. Indent its keys by two spaces.`;
      fail("invalid-value", message, node);
      return;
    }
    for (const key of keys) {
      const child = node.at(key);
      const known = Object.hasOwn(entries, key) ? entries[key] : shape.value;
      const childPath = path.concat(key);
      if (key === "__proto__" || key === "<<") {
        fail("unknown-key", `\`${key}\` is not supported. Write its keys out in place.`, child);
      } else if (known) {
        visit(known, child, childPath);
      } else if (strict || looksLikeLimit(key)) {
        const code = isLimitKey(key) ? "misplaced-key" : "unknown-key";
        const fix =
          sandboxKeyFix(key, path, child.value) ?? fixUnknownKey(key, Object.keys(entries), strict);
        fail(
          code,
          `\`${childPath.join(".")}\` is not a key here, so it would ${path[0] === "sandbox" ? "do" : "limit"} nothing. ${fix}`,
          child,
        );
      } else {
        visit(UNKNOWN, child, childPath);
        const meant = suggest(key, Object.keys(entries));
        const fix =
          sandboxKeyFix(key, path, child.value) ?? (meant && `Did you mean \`${meant}\`?`);
        if (fix) {
          const message = `\`${childPath.join(".")}\` has no effect. ${fix}`;
          diagnostics.push({ severity: "warning", code: "unknown-key", message, ...child.place });
        }
      }
    }
  }

  /** Finds limits under a misspelt block such as `mwe:`, or indented under a harmless key. */
  function searchExtra(node: Located, path: KeyPath): void {
    const { value } = node;
    const keys = Array.isArray(value) ? value.keys() : isMapping(value) ? Object.keys(value) : [];
    for (const key of keys) {
      if (typeof key === "string" && nearestLimitKey(key)) {
        const message = `\`${key}\` is inside \`${path.join(".")}\`, so it would limit nothing. ${limitFix(key)}`;
        fail("misplaced-key", message, node.at(key));
      } else {
        visit(UNKNOWN, node.at(key), [...path, key]);
      }
    }
  }

  visit(schema, source, []);
  if (errors.length === 0) {
    for (const issue of v.safeParse(schema, source.value).issues ?? []) {
      const path = keysOf(issue);
      const entry = keysOf(issue.issues?.find((inner) => inner.path));
      const expected = issue.input === undefined ? "given" : issue.message;
      const message = `\`${path.join(".")}\` must be ${expected}.`;
      fail("invalid-value", message, source.at(...path, ...entry));
    }
  }
  if (errors.length > 0) throw new PersonaError([...diagnostics, ...errors]);
  // The schemas transform nothing, so the checked input is the output.
  return new Located(source.value as v.InferOutput<Schema>, source.file, source.outline);
}

function keysOf(issue: v.BaseIssue<unknown> | undefined): KeyPath {
  return issue?.path?.map(({ key }) => key as string | number) ?? [];
}

function fixUnknownKey(key: string, known: readonly string[], strict: boolean): string {
  const meant = suggest(key, known);
  if (meant) return `Did you mean \`${meant}\`?`;
  return strict && !isLimitKey(key) ? `The keys here are ${known.join(", ")}.` : limitFix(key);
}

/** A key that is indented too far becomes part of the text above it. */
function refuseSpilledLimit({ outline: { spill }, file }: Located, path: KeyPath): void {
  if (!spill) return;
  for (const [index, line] of spill.text.split("\n").entries()) {
    const key = keyOfLine(line);
    if (key && isLimitInText(key)) {
      throw limitInText(key, `part of the text of \`${path.join(".")}\``, file, spill.line + index);
    }
  }
}
