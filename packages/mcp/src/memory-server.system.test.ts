import { expect, test } from "vitest";
import { connect } from "../test/session.js";

const READS = ["open_nodes", "read_graph", "search_nodes"];
const ADDS = ["add_observations", "create_entities", "create_relations"];
const DELETES = ["delete_entities", "delete_observations", "delete_relations"];
const ALL = [...ADDS, ...DELETES, ...READS];

test.each([
  ["preset: readonly", READS],
  ["preset: all", ALL],
  ["preset: none", []],
  ['preset: readonly, include: ["mcp__memory__*"]', ALL],
  [
    "preset: readonly, include: [mcp__memory__add_observations, mcp__memory__create_relations]",
    ["add_observations", "create_relations", ...READS],
  ],
  ['preset: all, exclude: ["mcp__firecrawl__*"]', ALL],
  ['preset: all, exclude: ["mcp__memory__delete_*"]', [...ADDS, ...READS]],
  ['include: ["mcp__other__*"]', []],
  ['include: ["mcp__other__*"], fallback: all', ALL],
])("toolFilter { %s }", async (filter, expected) => {
  const s = await connect("memory", `toolFilter: { ${filter} }`);
  expect(await s.tools()).toEqual(expected);

  const entities = [{ name: "Oslo", entityType: "city", observations: [] }];
  for (const tool of ALL) await s.call(tool, { entities });
  expect(s.received("tools/call").map(({ params }) => params.name)).toEqual(expected);
  expect(s.read("memory.jsonl")?.includes("Oslo") ?? false).toBe(
    expected.includes("create_entities"),
  );
});
