import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import * as built from "../dist/built-ins.js";
import { BUILT_IN_NAMES, loadBuiltIn } from "../src/built-ins.js";

test("the built package gives every built-in just as its source parses", () => {
  const saved = readdirSync(new URL("../dist/parsed-personas", import.meta.url));
  expect(saved).toHaveLength(BUILT_IN_NAMES.length);
  for (const name of BUILT_IN_NAMES) {
    expect(built.loadBuiltIn(name), name).toEqual(loadBuiltIn(name));
    expect(Object.isFrozen(built.loadBuiltIn(name).allow), name).toBe(true);
  }
});
