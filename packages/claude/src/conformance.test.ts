import { test } from "vitest";
import { plainCases } from "../test/conformance.js";

for (const { name, run } of plainCases) test(name, run);
