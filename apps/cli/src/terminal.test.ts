import { expect, test } from "vitest";
import { jsonLines, project } from "../test/cli.js";

test("output keeps its order when it grows past what is written directly", () => {
  const paths = Array.from({ length: 400 }, (_, at) => `é${at}.md`);
  const calls = paths.map((path) => `Write(${path})`);
  const { stdout } = project().run(["check", "writer.md", "--json", ...calls]);
  expect(stdout.length).toBeGreaterThan(32_768);
  expect(jsonLines(stdout).map(({ reason }) => /é\d+\.md/.exec(reason)?.[0])).toEqual(paths);
});
