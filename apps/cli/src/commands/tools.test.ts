import { expect, test } from "vitest";
import { project } from "../../test/cli.js";
import { FILESYSTEM, serversJson } from "../../test/servers.js";

test("each real tool is shown with its access and a reason, in 80 columns", () => {
  const { status, stdout } = project().run([
    "tools",
    "writer.md",
    "--name",
    "fs",
    "--",
    ...FILESYSTEM,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^conditional +mcp__fs__write_file\n {13}\S/m);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a server that fails is reported, and the others are listed", () => {
  const { run } = project({
    "servers.json": serversJson({ gone: { command: "./no-such-server" } }),
    "p.md": "---\nname: p\npermissions:\n  allowed_tools: [mcp__memory__read_graph]\n---\nHi",
  });
  const { status, stdout } = run(["tools", "p.md", "--config", "servers.json", "--json"]);
  const { tools, diagnostics } = JSON.parse(stdout);
  expect(status).toBe(2);
  expect(diagnostics).toMatchObject([{ message: expect.stringMatching(/^The server gone /) }]);
  expect(tools).toHaveLength(23);
  expect(tools.filter(({ access }) => access !== "hidden")).toMatchObject([
    { server: "memory", tool: "read_graph", access: "allowed" },
  ]);
});
