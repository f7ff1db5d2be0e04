import { conformanceCases } from "@personakit/core/testing";
import { test } from "vitest";
import aiSdk from "./adapter.js";
import { mockModel } from "./test/mock-model.js";

const cases = conformanceCases({
  connect: (model) => ({ adapter: aiSdk({ provider: (id) => mockModel(id, model) }) }),
  lacks: ["Grep"],
});

for (const { name, run } of cases) test(name, run);
