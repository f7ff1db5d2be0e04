import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryFiles } from "../../../../packages/core/test/repository.js";
import { main, project, WRITER } from "../../test/cli.js";

const event = (tool_name, tool_input, rest = {}) =>
  JSON.stringify({ hook_event_name: "PreToolUse", tool_name, tool_input, ...rest });
const read = event("Read", { file_path: "a.txt" });
const answer = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput;

test.each([
  ["an allow leaves the host's prompts", read, undefined],
  ["a byte order mark changes nothing", `\uFEFF${read}\r\n`, undefined],
  [
    "a large call is read whole",
    event("Write", { file_path: "docs/a", content: "é".repeat(1e6) }),
    undefined,
  ],
  ["an ask", event("WebSearch", { query: "x" }), "ask"],
  ["a deny", event("Read", { file_path: ".env" }), "deny"],
])("%s", (_, input, verdict) => {
  const result = project().run(["hook", "writer.md"], { input });
  expect(result.status).toBe(0);
  expect(answer(result).permissionDecision).toBe(verdict);
});

test.each([
  [["writer.md"], ""],
  [["writer.md"], read.slice(0, -1)],
  [["writer.md"], "[]"],
  [["writer.md"], event("Read", "a.txt")],
  [["writer.md"], event("Read", {}, { hook_event_name: "PostToolUse" })],
  [["broken.md"], read],
  [["missing.md"], read],
  [["nobody"], read],
  [[""], read],
  [[], read],
  [["writer.md", "--unknown"], read],
])("hook %j on %j blocks with status 2", (args, input) => {
  const { run } = project({ "broken.md": "---\ntools: [Read\n---\n" });
  const { status, stdout, stderr } = run(["hook", ...args], { input });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain("error");
});

test("the folder that the model moved to picks neither the persona nor the root", () => {
  const { root, run } = project({
    ...repositoryFiles("sub"),
    "sub/writer.md": WRITER.replace("docs/**", "**"),
  });
  const input = event("Write", { file_path: "docs/a.md" }, { cwd: join(root, "sub") });
  const result = run(["hook", "writer.md"], {
    input,
    cwd: "sub",
    env: { CLAUDE_PROJECT_DIR: root },
  });
  expect(answer(result).permissionDecision).toBe("deny");
});

test("the hook's own program cannot be rewritten", () => {
  const { run } = project({ "open.md": "---\ntools: Write\n---\n" });
  const result = run(["hook", "open.md"], { input: event("Write", { file_path: main }) });
  expect(answer(result).permissionDecision).toBe("deny");
});
