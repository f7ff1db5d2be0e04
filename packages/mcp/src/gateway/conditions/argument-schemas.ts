import { LIMITS } from "@personakit/core";
import { type Fields, isFields } from "../../protocol/json.js";

/** What a tool's input schema says of one dotted name. */
export interface ArgumentSchemas {
  /** One for each way that the argument can be, with lists taken apart. `{}` is any value. */
  readonly found: readonly Fields[];
  /** The dotted names that the schema has where this one was looked for. */
  readonly others: readonly string[];
}

const ANY: Fields = {};
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value ?? []].flat());

/** The JSON types that a schema admits. Undefined when it names none. */
export function typesOf({ type }: Fields): unknown[] | undefined {
  return type === undefined ? undefined : listOf(type);
}

/** Looks a name up as `when` does. What cannot be followed, such as another file, is taken to admit anything. */
export function findArgument(root: Fields, argument: string, anyCase: boolean): ArgumentSchemas {
  const found: Fields[] = [];
  const others = new Set<string>();
  const fold = (name: string): string => (anyCase ? name.toLowerCase() : name);
  // Schemas can refer to themselves, and to one part many times.
  const visited = new Map<Fields, Set<string>>();

  function visit(schema: unknown, name: string, depth: number): void {
    if (schema === false) return;
    if (!isFields(schema) || depth > LIMITS.nesting) return void found.push(ANY);
    const names = visited.get(schema) ?? new Set();
    if (names.has(name)) return;
    visited.set(schema, names.add(name));

    const { $ref, anyOf, oneOf, allOf, then, else: otherwise, dependentSchemas } = schema;
    const parts = [anyOf, oneOf, allOf, then, otherwise].flatMap(listOf);
    if (isFields(dependentSchemas)) parts.push(...Object.values(dependentSchemas));
    if (typeof $ref === "string") parts.push(follow(root, $ref));
    for (const part of parts) visit(part, name, depth + 1);

    const types = typesOf(schema);
    const items = [schema.prefixItems, schema.items].flatMap(listOf);
    if (items.length === 0 && types?.includes("array") && parts.length === 0) found.push(ANY);
    for (const item of items) visit(item, name, depth + 1);
    if (types ? types.every((type) => type === "array") : items.length > 0) return;

    if (name !== "") {
      if (!types || types.includes("object")) visitObject(schema, name, depth, parts.length > 0);
    } else if (parts.length === 0 || "enum" in schema || "const" in schema) found.push(schema);
  }

  function visitObject(schema: Fields, name: string, depth: number, hasParts: boolean): void {
    const { properties, patternProperties } = schema;
    const listed = Object.entries(isFields(properties) ? properties : {});
    const before = argument.slice(0, argument.length - name.length);
    const after = name.replace(/^[^.]*/, "");
    const named = listed.filter(([key]) => fold(`${name}.`).startsWith(fold(`${key}.`)));
    for (const [key, property] of named) visit(property, name.slice(key.length + 1), depth + 1);
    if (named.length > 0) return;
    for (const [key] of listed) others.add(before + key + after);

    // Most servers list every argument without saying that there are no others.
    const isListed = listed.length > 0 || hasParts || (before === "" && isFields(properties));
    const rest = schema.additionalProperties ?? schema.unevaluatedProperties ?? !isListed;
    const patterned = Object.values(isFields(patternProperties) ? patternProperties : {});
    for (const each of [rest, ...patterned]) visit(each, after.slice(1), depth + 1);
  }

  visit(root, argument, 0);
  return { found, others: [...others] };
}

function follow(root: Fields, reference: string): unknown {
  const [start, ...steps] = reference.split("/");
  return steps.reduce<unknown>(
    (node, step) =>
      (node as Fields | undefined)?.[step.replaceAll("~1", "/").replaceAll("~0", "~")],
    start === "#" ? root : undefined,
  );
}
