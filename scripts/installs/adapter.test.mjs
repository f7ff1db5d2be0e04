// An adapter's author has only our tarballs, and a test runner of their own.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { install, PACKAGES, ROOT, readManifest, run, tarballOf } from "./tools.mjs";

const scratch = inject("scratch");
const example = join(ROOT, "examples/ai-sdk-adapter");

const SUITE = `import { test } from "node:test";
import { conformanceCases } from "@personakit/core/testing";
import aiSdk from "./adapter.js";
import { mockModel } from "./test/mock-model.js";

const cases = conformanceCases({
  connect: (model) => ({ adapter: aiSdk({ provider: (id) => mockModel(id, model) }) }),
  lacks: ["Grep"],
});
for (const { name, run } of cases) test(name, run);
`;

test("the example adapter passes the conformance suite outside the checkout", async () => {
  const packages = Object.entries(readManifest(example).dependencies).map(([name, range]) => {
    const ours = PACKAGES.find((each) => each.name === name);
    return ours ? tarballOf(scratch, ours) : `${name}@${range}`;
  });
  const cwd = await install(scratch, packages);
  for (const file of ["adapter.js", "tools.js", "test/mock-model.js"]) {
    cpSync(join(example, file), join(cwd, file));
  }
  writeFileSync(join(cwd, "suite.js"), SUITE);
  const report = await run(process.execPath, ["--test-reporter=tap", "suite.js"], { cwd });
  expect(report).toMatch(/^# pass [1-9]\d*\n# fail 0$/m);
});
