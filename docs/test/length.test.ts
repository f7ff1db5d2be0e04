import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manual, repository } from "./pages.js";

test("the manual has under 22,000 words, code and tables included", () => {
  const words = manual.flatMap((file) =>
    readFileSync(join(repository, file), "utf8").match(/\S+/g),
  );
  expect(words.length).toBeLessThan(22_000);
});
