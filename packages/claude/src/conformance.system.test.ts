import { test } from "vitest";
import { shellCases } from "../test/conformance.js";

for (const { name, run } of shellCases) test(name, run);
